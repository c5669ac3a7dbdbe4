// The KRM function proper: a host's items in, the whole set out. Whatever is left out, the host deletes.
import { type Choices, planRun } from '../../functions/plan';
import { API_VERSION } from '../../functions/settings-schema';
import { INPUT, isLocalConfig, LOCAL_CONFIG } from '../../lib/engine/annotations';
import { type EngineRun, runEngine } from '../../lib/engine/engine';
import { type Finding, findingOf, hasErrors, inStableOrder } from '../../lib/engine/finding';
import type { Manifest, Origin, ParsedDocument } from '../../lib/engine/manifest';
import { underPolicy } from '../../lib/engine/reporter';
import { INPUT_RULES } from '../../lib/engine/rules';
import { isEqual, isMap, type Json, listAt, mapAt, stringAt, valueAt, withValue } from '../../lib/json';
import { annotationOf, type KubeObject } from '../../lib/kubernetes/object';
import { isPrecasts, MARKER_KIND, rivalSettings, sortDocuments, type SortedDocuments } from '../input/sorting';
import type { PrintableObject } from '../output/manifests';
import { comesFromKpt, withFiles } from './host';
import type { ResourceList } from './resource-list';

const MARKER: KubeObject = {
  apiVersion: API_VERSION,
  kind: MARKER_KIND,
  metadata: { name: 'precast', annotations: { [LOCAL_CONFIG]: 'true' } },
};

export interface Transformed {
  /** In the order of the input, then what is new. If the functions could not run, the input as it came. */
  readonly items: readonly PrintableObject[];
  readonly findings: readonly Finding[];
}

interface Repacked<T> {
  readonly lists: readonly PrintableObject[];
  /** The objects that came from no List. */
  readonly loose: readonly T[];
}

export function transform(list: Omit<ResourceList, 'apiVersion'>, choices: Choices): Transformed {
  const { items, functionConfig } = list;
  const input = sortDocuments({ documents: items.filter(({ object }) => isMap(object)), findings: list.findings });
  const config = functionConfig && saysAnything(functionConfig.object) ? [functionConfig] : input.settings;
  const planning = planRun(config[0], choices);
  const read = input.findings.concat(itemFaults(list), rivalSettings(config), planning.faults ?? []);
  if (!planning.plan || hasErrors(read)) return { items: items.map(asItCame), findings: inStableOrder(read) };

  const run = runEngine(input.manifests, planning.plan);
  const taken = new Set([...input.lists.keys(), ...input.manifests.map(({ origin }) => origin)]);
  const passed = items.filter(({ origin }) => !taken.has(origin)).map(asItCame);
  const objects = items.some(({ object }) => comesFromKpt(object)) ? forKpt(run, items, input) : run.objects;
  const marker =
    planning.marker && !passed.some(({ object }) => isPrecasts(object, MARKER_KIND)) ? [{ object: MARKER }] : [];
  const findings = underPolicy(read.concat(input.manifests.flatMap(appliedWarning)), planning.plan).concat(
    run.findings,
  );
  return { items: inInputOrder(items, [...passed, ...objects, ...marker]), findings: inStableOrder(findings) };
}

/** kpt writes the items back to the user's files. */
function forKpt(
  { objects, view }: EngineRun,
  items: readonly ParsedDocument[],
  input: SortedDocuments,
): PrintableObject[] {
  const { lists, loose } = repacked(objects, items, input);
  return [...lists, ...withFiles(loose, view)];
}

/** Only printed or handed back, so it does no harm that the item may not be an object at all. */
export function asItCame(item: ParsedDocument): PrintableObject {
  return { object: item.object as KubeObject, manifest: item as Manifest };
}

/** The members of an unpacked List go last, with the new objects. */
function inInputOrder(items: readonly ParsedDocument[], objects: readonly PrintableObject[]): PrintableObject[] {
  const positions = new Map<Origin | undefined, number>(items.map(({ origin }, position) => [origin, position]));
  const positionOf = ({ manifest }: PrintableObject): number => positions.get(manifest?.origin) ?? items.length;
  return objects.toSorted((a, b) => positionOf(a) - positionOf(b));
}

/** Hosts send an empty map, or a ConfigMap with nothing in it, when the user gave nothing. */
function saysAnything(config: Json): boolean {
  const content =
    stringAt(config, 'kind') === 'ConfigMap' ? (valueAt(config, 'spec') ?? valueAt(config, 'data')) : config;
  return !isEqual(content ?? {}, {});
}

/** An item that could not be parsed is null, and has its finding already. */
function itemFaults({ items, findings }: Pick<ResourceList, 'items' | 'findings'>): Finding[] {
  return items
    .filter(({ object }) => !isMap(object) && !(object === null && hasErrors(findings)))
    .map((item) => findingOf(INPUT_RULES.shape, 'Each item of a ResourceList must be an object.', item));
}

function appliedWarning(manifest: Manifest): Finding[] {
  const role = annotationOf(manifest.object, INPUT);
  if (role === undefined || isLocalConfig(manifest.object)) return [];
  const message = `This is marked as ${role}, but its host would apply it. Add the annotation ${LOCAL_CONFIG}: "true".`;
  return [findingOf(INPUT_RULES.wouldBeApplied, message, manifest, ['metadata', 'annotations'])];
}

/** kpt hands over a List as one item. If its members left as items, kpt would delete the user's file and scatter them. */
function repacked<T extends PrintableObject>(
  objects: readonly T[],
  items: readonly ParsedDocument[],
  { lists: members, manifests }: SortedDocuments,
): Repacked<T> {
  const loose = new Map<Origin | T, T>(objects.map((output) => [output.manifest?.origin ?? output, output]));
  const read = new Set(manifests.map(({ origin }) => origin));
  const refilled = (list: Json, origin: Origin): Json => {
    const written = listAt(list, 'items');
    const now = (members.get(origin) ?? []).flatMap((member, index) => memberNow(written[index] ?? null, member));
    return now.length === written.length && now.every((each, index) => each === written[index])
      ? list
      : withValue(mapAt(list), ['items'], now);
  };
  const memberNow = (written: Json, origin: Origin): Json[] => {
    if (members.has(origin)) return [refilled(written, origin)];
    const output = loose.get(origin);
    loose.delete(origin);
    if (!output) return read.has(origin) ? [] : [written];
    return [output.object === output.manifest?.object ? written : output.object];
  };
  const lists = items
    .filter(({ origin }) => members.has(origin))
    .map((list) => ({ object: refilled(list.object, list.origin) as KubeObject, manifest: list as Manifest }));
  return { lists, loose: [...loose.values()] };
}
