import type { Diagnostic } from '../../lib/engine/diagnostic';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Origin } from '../../lib/engine/manifest';
import { describeType, isList, isMap, type Json, type JsonMap, listAt, stringAt } from '../../lib/json';
import { parseYaml, YamlError } from '../../lib/yaml/read';
import { type DocumentText, splitStream } from '../../lib/yaml/stream';
import { parseSyntaxTree } from '../../lib/yaml/syntax-tree';
import { toYaml } from '../../lib/yaml/write';
import type { Collector, Parsed } from '../input/collector';
import { STDIN } from '../input/workspace';
import { writeInBatches } from '../output/manifests';
import { resultOf } from '../output/results';
import { originOf, originOfText } from './host';
import { asItem, cutItems } from './item-texts';

const API_VERSIONS = ['config.kubernetes.io/v1', 'config.kubernetes.io/v1beta1', 'config.kubernetes.io/v1alpha1'];
const ADVICE = 'kustomize and kpt send one; for plain manifests use `precast render -`.';

export interface ResourceList {
  readonly apiVersion: string;
  readonly functionConfig?: Parsed;
  /** An item that could not be read has its text, and null for a value. */
  readonly items: readonly Parsed[];
}

/** Undefined if the input is no ResourceList at all. Every fault goes to the collector. */
export function parseResourceList(stream: string, into: Collector): ResourceList | undefined {
  const [document, second] = splitStream(stream);
  const origin = { file: STDIN, document: second ?? document };
  if (!document || second) {
    into.report(
      INPUT_RULES.shape,
      `The input must be one ResourceList, but is ${second ? 'a stream' : 'empty'}. ${ADVICE}`,
      { origin },
    );
    return undefined;
  }
  try {
    const { envelope, items } = parseByItem(document, into) ?? parseWhole(document);
    return checked(envelope, items, origin, into);
  } catch (error) {
    into.reportSyntax(error, origin);
    return undefined;
  }
}

interface Parts {
  readonly envelope: Json;
  readonly items: readonly Parsed[];
}

function parseWhole(document: DocumentText): Parts {
  const envelope = parseYaml(document.text);
  const items = listAt(envelope, 'items').map((value, index) => ({
    value,
    origin: originOf(value) ?? { file: STDIN, document, path: ['items', index] },
  }));
  return { envelope, items };
}

/** Undefined if the list has to be read whole: it is JSON, or an alias reaches from one item to another. */
function parseByItem(document: DocumentText, into: Collector): Parts | undefined {
  const cut = cutItems(document);
  const envelope = cut && attempt(cut.envelope);
  if (!cut || envelope === undefined || envelope instanceof YamlError) return undefined;
  const values = cut.items.map(({ text }) => attempt(text));
  if (values.some((value) => value instanceof YamlError)) {
    // This throws unless the list is sound YAML, which a host can be given back.
    parseSyntaxTree(document.text);
    if (!(attempt(document.text) instanceof YamlError)) return undefined;
  }
  const items = cut.items.map((item, index): Parsed => {
    const [value = null, origin] = [values[index], { file: STDIN, document: { ...item, margin: cut.margin } }];
    if (!(value instanceof YamlError)) {
      return { value, text: item.text.startsWith('{') ? undefined : item.text, origin: originOf(value) ?? origin };
    }
    const hosted = originOfText(item.text);
    if (hosted) into.report(INPUT_RULES.syntax, value.message, { origin: hosted });
    else into.reportSyntax(value, origin);
    return { value: null, text: item.text, origin };
  });
  return { envelope, items };
}

function attempt(text: string): Json | YamlError {
  try {
    return parseYaml(text);
  } catch (error) {
    if (error instanceof YamlError) return error;
    throw error;
  }
}

function checked(envelope: Json, items: readonly Parsed[], origin: Origin, into: Collector): ResourceList | undefined {
  const report = (message: string, field: string): void => into.report(INPUT_RULES.shape, message, { origin }, [field]);
  if (!isMap(envelope) || envelope.kind !== 'ResourceList') {
    report(
      `The input must be a ResourceList, not ${stringAt(envelope, 'kind') ?? describeType(envelope)}. ${ADVICE}`,
      'kind',
    );
    return undefined;
  }
  const apiVersion = API_VERSIONS.find((each) => each === envelope.apiVersion);
  if (apiVersion === undefined) report("A ResourceList's apiVersion must be config.kubernetes.io/v1.", 'apiVersion');
  if (!isList(envelope.items) && envelope.items !== null) report('A ResourceList needs `items`, a list.', 'items');
  return { apiVersion: apiVersion ?? 'config.kubernetes.io/v1', functionConfig: configOf(envelope, origin), items };
}

function configOf({ functionConfig: value }: JsonMap, origin: Origin): Parsed | undefined {
  return value == null ? undefined : { value, origin: originOf(value) ?? { ...origin, path: ['functionConfig'] } };
}

export interface Answer {
  readonly apiVersion: string;
  readonly itemTexts: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export function writeResourceList({ apiVersion, itemTexts, diagnostics }: Answer, write: (text: string) => void): void {
  write(`apiVersion: ${apiVersion}\nkind: ResourceList\nitems:${itemTexts.length === 0 ? ' []' : ''}\n`);
  writeInBatches(itemTexts, asItem, write);
  // To a host, a place in its own ResourceList is no file.
  const results = diagnostics.map((each) =>
    resultOf(each.place?.file === STDIN ? { ...each, place: undefined } : each),
  );
  if (results.length > 0) write(toYaml({ results }));
}
