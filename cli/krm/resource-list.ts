import { type Finding, findingOf } from '../../lib/engine/finding';
import type { Origin, ParsedDocument } from '../../lib/engine/manifest';
import { INPUT_RULES } from '../../lib/engine/rules';
import { describeType, isList, isMap, type Json, type JsonMap, listAt, stringAt } from '../../lib/json';
import { readYaml, YamlError, type YamlReading } from '../../lib/yaml/read';
import { type DocumentText, isJsonObject, splitStream } from '../../lib/yaml/stream';
import { parseSyntaxTree } from '../../lib/yaml/syntax-tree';
import { toYaml } from '../../lib/yaml/write';
import { syntaxFinding, textToPrint, yamlWarnings } from '../input/documents';
import { STDIN } from '../input/workspace';
import { resultOf } from '../output/json';
import { writeInBatches } from '../output/manifests';
import { fileInText, originOf } from './host';
import { asItem, cutItems } from './item-texts';

const API_VERSIONS = ['config.kubernetes.io/v1', 'config.kubernetes.io/v1beta1', 'config.kubernetes.io/v1alpha1'];
const ADVICE = 'kustomize and kpt send one; for plain manifests use `precast render -`.';

export interface ResourceList {
  readonly apiVersion: string;
  readonly functionConfig?: ParsedDocument;
  /** An item that could not be read has its text, and null for a value. */
  readonly items: readonly ParsedDocument[];
  readonly findings: readonly Finding[];
}

/** Only a finding if the input is no ResourceList at all. */
export function parseResourceList(stream: string): ResourceList | Finding {
  const [document, second] = splitStream(stream);
  const origin = { file: STDIN, document: second ?? document };
  if (!document || second) {
    const message = `The input must be one ResourceList, but is ${second ? 'a stream' : 'empty'}. ${ADVICE}`;
    return findingOf(INPUT_RULES.shape, message, { origin });
  }
  try {
    return checked(parseByItem(document) ?? parseWhole(document), origin);
  } catch (error) {
    return syntaxFinding(error, origin);
  }
}

interface Parts extends Pick<ResourceList, 'items' | 'findings'> {
  readonly envelope: Json;
}

function parseWhole(document: DocumentText): Parts {
  const reading = readYaml(document.text);
  const envelope = reading.value;
  const items = listAt(envelope, 'items').map((object, index) => ({
    object,
    origin: originOf(object) ?? { file: STDIN, document, path: ['items', index] },
  }));
  const whole = { object: envelope, origin: { file: STDIN, document } };
  return { envelope, items, findings: yamlWarnings(reading, whole, isJsonObject(document.text)) };
}

/** Undefined if the list has to be read whole: it is JSON, or an alias reaches from one item to another. */
function parseByItem(document: DocumentText): Parts | undefined {
  const cut = cutItems(document);
  const envelope = cut && attempt(cut.envelope);
  if (!cut || envelope === undefined || envelope instanceof YamlError || envelope.repeatedKeys?.length) {
    return undefined;
  }
  const readings = cut.items.map((item) => ({
    document: { ...item, margin: cut.margin },
    reading: attempt(item.text),
  }));
  if (readings.some(({ reading }) => reading instanceof YamlError)) {
    // This throws unless the list is sound YAML, which a host can be given back.
    parseSyntaxTree(document.text);
    if (!(attempt(document.text) instanceof YamlError)) return undefined;
  }
  const parts = readings.map((each) => itemOf(each.document, each.reading));
  return {
    envelope: envelope.value,
    items: parts.map(({ item }) => item),
    findings: parts.flatMap(({ findings }) => findings),
  };
}

function itemOf(
  document: DocumentText,
  reading: YamlReading | YamlError,
): { item: ParsedDocument; findings: Finding[] } {
  const { text } = document;
  const origin = { file: STDIN, document };
  // A host reprints each item, so its lines are not those of the file.
  const inItsFile = (finding: Finding): Finding => {
    const file = fileInText(text);
    return file === undefined ? finding : { ...finding, place: { file } };
  };
  if (reading instanceof YamlError) {
    return { item: { object: null, text, origin }, findings: [inItsFile(syntaxFinding(reading, origin))] };
  }
  const object = reading.value;
  const item = {
    object,
    text: text.startsWith('{') ? undefined : textToPrint(text, reading),
    origin: originOf(object) ?? origin,
  };
  return { item, findings: yamlWarnings(reading, { object, origin }, isJsonObject(text)).map(inItsFile) };
}

function attempt(text: string): YamlReading | YamlError {
  try {
    return readYaml(text);
  } catch (error) {
    if (error instanceof YamlError) return error;
    throw error;
  }
}

function checked({ envelope, items, findings: read }: Parts, origin: Origin): ResourceList | Finding {
  const fault = (field: string, message: string): Finding => findingOf(INPUT_RULES.shape, message, { origin }, [field]);
  if (!isMap(envelope) || envelope.kind !== 'ResourceList') {
    const found = stringAt(envelope, 'kind') ?? describeType(envelope);
    return fault('kind', `The input must be a ResourceList, not ${found}. ${ADVICE}`);
  }
  const findings = [...read];
  const apiVersion = API_VERSIONS.find((each) => each === envelope.apiVersion);
  if (!apiVersion) findings.push(fault('apiVersion', "A ResourceList's apiVersion must be config.kubernetes.io/v1."));
  if (!isList(envelope.items) && envelope.items !== null) {
    findings.push(fault('items', 'A ResourceList needs `items`, a list.'));
  }
  return {
    apiVersion: apiVersion ?? 'config.kubernetes.io/v1',
    functionConfig: configOf(envelope, origin),
    items,
    findings,
  };
}

function configOf({ functionConfig: object }: JsonMap, origin: Origin): ParsedDocument | undefined {
  return object == null ? undefined : { object, origin: originOf(object) ?? { ...origin, path: ['functionConfig'] } };
}

export interface Answer {
  readonly apiVersion: string;
  readonly itemTexts: readonly string[];
  readonly findings: readonly Finding[];
}

export function writeResourceList({ apiVersion, itemTexts, findings }: Answer, write: (text: string) => void): void {
  write(`apiVersion: ${apiVersion}\nkind: ResourceList\nitems:${itemTexts.length === 0 ? ' []' : ''}\n`);
  writeInBatches(itemTexts, asItem, write);
  // To a host, a place in its own ResourceList is no file.
  const results = findings.map((each) => resultOf(each.place?.file === STDIN ? { ...each, place: undefined } : each));
  if (results.length > 0) write(toYaml({ results }));
}
