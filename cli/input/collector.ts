// Sorts parsed documents into manifests, settings and the rest, whichever way they came.
import { PIPELINE } from '../../functions/pipeline';
import type { WrittenSettings } from '../../functions/plan';
import { SETTINGS_KIND } from '../../functions/settings-schema';
import { INPUT, LOCAL_CONFIG } from '../../lib/engine/annotations';
import { type Diagnostic, diagnose, formatPlace, Locations } from '../../lib/engine/diagnostic';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Manifest, Origin } from '../../lib/engine/manifest';
import type { Role } from '../../lib/engine/resource';
import type { Rule } from '../../lib/engine/rules';
import { looksLikeObject, shapeFaults } from '../../lib/engine/shape';
import type { FieldPath } from '../../lib/field-path';
import { entriesOf, isList, isMap, type Json, type JsonMap, listAt, stringAt } from '../../lib/json';
import { annotationsOf, type KubeObject, withAnnotations } from '../../lib/kubernetes/object';
import { discreetSyntaxMessage, mayHoldSecret } from '../../lib/kubernetes/secrets';
import { nearest } from '../../lib/text';
import { parseYaml, YamlError } from '../../lib/yaml/read';
import { type DocumentText, inStream, isJsonObject, splitStream } from '../../lib/yaml/stream';
import { nearMissIn } from './near-misses';

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
export const MARKER_KIND = 'Rendered';
const LEFT_OUT = 'This has neither apiVersion nor kind, so it is left out. List its file in .krmignore to say so.';

/** A parsed document, or an item of a ResourceList. */
export interface Parsed {
  readonly value: Json;
  readonly text?: string;
  readonly origin: Origin;
}

export class Collector {
  readonly manifests: Manifest[] = [];
  readonly settings: WrittenSettings[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** For each List that was unpacked, where its items are. */
  readonly members = new Map<Origin, readonly Origin[]>();
  private readonly locations = new Locations();

  /** `role` overrides what each object's annotation says. */
  constructor(private readonly role?: Role) {}

  /** Reads a YAML stream. A document that does not parse is reported, and the others are still read. */
  addStream(stream: string, file: string): void {
    for (const parsed of this.parseStream(stream, file)) this.add(parsed);
  }

  parseStream(stream: string, file: string): Parsed[] {
    return splitStream(stream).flatMap((written, index) => {
      try {
        const { value, document } = parseOrRepair(written);
        // JSON is written out as block YAML: kubectl and kpt change their ways when they see it.
        const text = isJsonObject(document.text) ? undefined : document.text;
        return value === null ? [] : [{ value, text, origin: { file, index, document } }];
      } catch (error) {
        this.reportSyntax(error, { file, index, document: written });
        return [];
      }
    });
  }

  /** Returns false for what is no concern of the functions, and must pass through a host as it is. */
  add(parsed: Parsed): boolean {
    const { value, text, origin } = parsed;
    if (isHostFile(parsed) || isPrecasts(value, MARKER_KIND)) return false;
    if (!looksLikeObject(value)) return this.skip(parsed);
    if (isMeantAsSettings(value)) {
      this.settings.push({ object: value, origin });
      return false;
    }
    if (isListOfObjects(value)) return this.unpack(value, origin);
    const faults = shapeFaults(value);
    for (const { field, message } of faults) this.report(INPUT_RULES.shape, message, parsed, field);
    if (faults.length === 0) this.manifests.push({ object: value as KubeObject, text, origin, role: this.role });
    return faults.length === 0;
  }

  /** The one settings object. Two are an error. */
  theSettings(candidates: readonly WrittenSettings[] = this.settings): WrittenSettings | undefined {
    const [first, ...others] = candidates;
    const place = formatPlace(this.locations.placeOf(first?.origin));
    for (const { object, origin } of others) {
      const message = `There are two settings objects${place && `; the first is at ${place}`}. Keep one, or choose one with --config.`;
      this.report(INPUT_RULES.settings, message, { value: object, origin });
    }
    return first;
  }

  report(rule: Rule, message: string, { value, origin }: Partial<Parsed> = {}, field?: FieldPath): void {
    this.diagnostics.push(diagnose(rule, message, { object: value, origin, field }, this.locations));
  }

  /** Rethrows anything but a YamlError. Without a document, the error's line counts from the start of the file. */
  reportSyntax(error: unknown, { file, index, document }: Origin): void {
    if (!(error instanceof YamlError)) throw error;
    const { line, column } = error;
    const source = document?.text.split('\n', line).at(-1) ?? '';
    const isSecret = mayHoldSecret(document?.text ?? '');
    const message = isSecret ? discreetSyntaxMessage(error.message, source) : error.message;
    const position = document
      ? { ...inStream(document, error), excerpt: isSecret ? undefined : source }
      : { line, column };
    const place = file === undefined ? undefined : { file, index, ...position };
    this.diagnostics.push({ ...diagnose(INPUT_RULES.syntax, message), place });
  }

  private skip(parsed: Parsed): false {
    const nearMiss = nearMissIn(parsed.value);
    if (nearMiss) this.report(INPUT_RULES.shape, nearMiss, parsed);
    else this.report(INPUT_RULES.notAManifest, LEFT_OUT, parsed);
    return false;
  }

  private unpack(list: JsonMap, origin: Origin): true {
    // The API's own typed lists, such as DeploymentList, leave the type off their items.
    const kind = stringAt(list, 'kind')?.slice(0, -'List'.length);
    const type = kind && kind !== 'Resource' ? { apiVersion: list.apiVersion, kind } : {};
    // What a List says of its role goes for all in it: a dump of the cluster must not become objects to apply.
    const marks = entriesOf(annotationsOf(list)).filter(([key]) => key === INPUT || key === LOCAL_CONFIG);
    const marked = (item: JsonMap): JsonMap =>
      marks.length > 0 && isMap(item.metadata) ? withAnnotations(item, Object.fromEntries(marks)) : item;
    const origins = listAt(list, 'items').map((item, index) => {
      const value = isMap(item) ? marked({ ...type, ...item }) : item;
      const parsed = { value, origin: { ...origin, path: [...(origin.path ?? []), 'items', index] } };
      if (looksLikeObject(value)) this.add(parsed);
      else this.report(INPUT_RULES.shape, 'Each item of a List must be an object with apiVersion and kind.', parsed);
      return parsed.origin;
    });
    this.members.set(origin, origins);
    return true;
  }
}

function parseOrRepair(document: DocumentText): { value: Json; document: DocumentText } {
  try {
    return { value: parseYaml(document.text), document };
  } catch (error) {
    const [text] = PIPELINE.flatMap((each) => each.repairText?.(document.text) ?? []);
    if (text === undefined) throw error;
    return { value: parseYaml(text), document: { ...document, text } };
  }
}

export function isPrecasts(value: Json, kind: string): boolean {
  return stringAt(value, 'kind') === kind && (stringAt(value, 'apiVersion')?.startsWith('precast.dev/') ?? false);
}

/** A misspelt kind or group counts, so that the settings check reports it. */
function isMeantAsSettings(value: Json): boolean {
  const isOurs = /^precast[./]/i.test(stringAt(value, 'apiVersion') ?? '');
  return isOurs && nearest(stringAt(value, 'kind') ?? '', [SETTINGS_KIND]) !== undefined;
}

/** A kustomization need not say what it is. Flux's Kustomization is of another group, and a real object. */
function isHostFile({ value, origin }: Parsed): boolean {
  const [apiVersion, kind] = [stringAt(value, 'apiVersion'), stringAt(value, 'kind')];
  if (apiVersion !== undefined) {
    const isKustomizes = apiVersion === 'builtin' || apiVersion.startsWith('kustomize.config.k8s.io/');
    return isKustomizes || (kind === 'Kptfile' && apiVersion.startsWith('kpt.dev/'));
  }
  return kind === 'Kustomization' || KUSTOMIZATION_NAMES.includes(origin.file?.split(/[\\/]/).at(-1) ?? '');
}

/** A custom kind such as AllowList may have `items` too. It has a name, and they are no objects. */
function isListOfObjects({ kind, items, metadata }: JsonMap): boolean {
  if (kind === 'List') return items === null || isList(items);
  if (typeof kind !== 'string' || !kind.endsWith('List') || !isList(items)) return false;
  return stringAt(metadata, 'name') === undefined || items.some(looksLikeObject);
}
