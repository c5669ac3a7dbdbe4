import { fileFinding, type Finding, findingOf } from '../../lib/engine/finding';
import type { Origin, ParsedDocument } from '../../lib/engine/manifest';
import { INPUT_RULES } from '../../lib/engine/rules';
import { describeType, isList, isMap, type Json, type JsonMap, listAt, stringAt } from '../../lib/json';
import { parseYaml, YamlError } from '../../lib/yaml/read';
import { type DocumentText, splitStream } from '../../lib/yaml/stream';
import { parseSyntaxTree } from '../../lib/yaml/syntax-tree';
import { toYaml } from '../../lib/yaml/write';
import { syntaxFinding } from '../input/documents';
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
  const envelope = parseYaml(document.text);
  const items = listAt(envelope, 'items').map((object, index) => ({
    object,
    origin: originOf(object) ?? { file: STDIN, document, path: ['items', index] },
  }));
  return { envelope, items, findings: [] };
}

/** Undefined if the list has to be read whole: it is JSON, or an alias reaches from one item to another. */
function parseByItem(document: DocumentText): Parts | undefined {
  const cut = cutItems(document);
  const envelope = cut && attempt(cut.envelope);
  if (!cut || envelope === undefined || envelope instanceof YamlError) return undefined;
  const values = cut.items.map(({ text }) => attempt(text));
  if (values.some((value) => value instanceof YamlError)) {
    // This throws unless the list is sound YAML, which a host can be given back.
    parseSyntaxTree(document.text);
    if (!(attempt(document.text) instanceof YamlError)) return undefined;
  }
  const findings: Finding[] = [];
  const items = cut.items.map((item, index): ParsedDocument => {
    const object = values[index] ?? null;
    const origin = { file: STDIN, document: { ...item, margin: cut.margin } };
    if (!(object instanceof YamlError)) {
      return { object, text: item.text.startsWith('{') ? undefined : item.text, origin: originOf(object) ?? origin };
    }
    const file = fileInText(item.text);
    findings.push(file ? fileFinding(INPUT_RULES.syntax, object.message, file) : syntaxFinding(object, origin));
    return { object: null, text: item.text, origin };
  });
  return { envelope, items, findings };
}

function attempt(text: string): Json | YamlError {
  try {
    return parseYaml(text);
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
