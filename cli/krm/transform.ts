// The KRM function proper: a host's items in, the whole set out. Whatever is left out, the host deletes.
import { type Choices, planRun, type WrittenSettings } from '../../functions/plan';
import { API_VERSION } from '../../functions/settings-schema';
import { INPUT, isLocalConfig, LOCAL_CONFIG } from '../../lib/engine/annotations';
import { type Diagnostic, hasErrors, inStableOrder } from '../../lib/engine/diagnostic';
import { type Run, runEngine } from '../../lib/engine/engine';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Origin } from '../../lib/engine/manifest';
import { underPolicy } from '../../lib/engine/reporter';
import { isEqual, isMap, stringAt, valueAt } from '../../lib/json';
import { annotationOf, type KubeObject } from '../../lib/kubernetes/object';
import { type Collector, isPrecasts, MARKER_KIND, type Parsed } from '../input/collector';
import type { Leaving } from '../output/manifests';
import { comesFromKpt, withFiles } from './host';
import { repacked } from './lists';
import type { ResourceList } from './resource-list';

const MARKER: KubeObject = {
  apiVersion: API_VERSION,
  kind: MARKER_KIND,
  metadata: { name: 'precast', annotations: { [LOCAL_CONFIG]: 'true' } },
};

export interface Transformed {
  /** In the order of the input, then what is new. If the functions could not run, the input as it came. */
  readonly items: readonly Leaving[];
  readonly diagnostics: readonly Diagnostic[];
}

export function transform(list: Omit<ResourceList, 'apiVersion'>, collector: Collector, choices: Choices): Transformed {
  const { items, functionConfig } = list;
  const passed = items.filter((item) => !collect(item, collector));
  const settings = settingsIn(functionConfig) ?? collector.theSettings();
  const planning = planRun(settings, choices);
  if (!planning.plan || hasErrors(collector.diagnostics)) {
    return {
      items: items.map(asItCame),
      diagnostics: inStableOrder(collector.diagnostics.concat(planning.faults ?? [])),
    };
  }
  warnOfApplied(collector);
  const run = runEngine(collector.manifests, planning.plan);
  const objects: Leaving[] = items.some(({ value }) => comesFromKpt(value))
    ? forKpt(run, items, collector)
    : [...run.entries];
  if (planning.marker && !passed.some(({ value }) => isPrecasts(value, MARKER_KIND))) objects.push({ object: MARKER });
  const all = underPolicy(collector.diagnostics, planning.plan).concat(run.diagnostics);
  return { items: inInputOrder(items, [...passed.map(asItCame), ...objects]), diagnostics: inStableOrder(all) };
}

/** kpt writes the items back to the user's files. */
function forKpt({ entries, view }: Run, items: readonly Parsed[], collector: Collector): Leaving[] {
  const { lists, loose } = repacked(entries, items, collector);
  return [...lists, ...withFiles(loose, view)];
}

/** Only printed or handed back, so it does no harm that the value may not be an object at all. */
export function asItCame({ value, text, origin }: Parsed): Leaving {
  const object = value as KubeObject;
  return { object, manifest: { object, text, origin } };
}

/** The members of an unpacked List go last, with the new objects. */
function inInputOrder(items: readonly Parsed[], leaving: readonly Leaving[]): Leaving[] {
  const positions = new Map<Origin | undefined, number>(items.map(({ origin }, position) => [origin, position]));
  const positionOf = ({ manifest }: Leaving): number => positions.get(manifest?.origin) ?? items.length;
  return leaving.toSorted((a, b) => positionOf(a) - positionOf(b));
}

/** Hosts send an empty map, or a ConfigMap with nothing in it, when the user gave nothing. */
function settingsIn(config: Parsed | undefined): WrittenSettings | undefined {
  if (!config) return undefined;
  const { value } = config;
  const content = stringAt(value, 'kind') === 'ConfigMap' ? (valueAt(value, 'spec') ?? valueAt(value, 'data')) : value;
  return isEqual(content ?? {}, {}) ? undefined : { object: value, origin: config.origin };
}

/** Whether the functions get the item. */
function collect(item: Parsed, collector: Collector): boolean {
  if (isMap(item.value)) return collector.add(item);
  const reported = item.value === null && hasErrors(collector.diagnostics);
  if (!reported) collector.report(INPUT_RULES.shape, 'Each item of a ResourceList must be an object.', item);
  return false;
}

function warnOfApplied(collector: Collector): void {
  for (const { object, origin } of collector.manifests) {
    const role = annotationOf(object, INPUT);
    if (role === undefined || isLocalConfig(object)) continue;
    const message = `This is marked as ${role}, but its host would apply it. Add the annotation ${LOCAL_CONFIG}: "true".`;
    collector.report(INPUT_RULES.wouldBeApplied, message, { value: object, origin }, ['metadata', 'annotations']);
  }
}
