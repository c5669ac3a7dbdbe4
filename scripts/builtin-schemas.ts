// Derives the schemas of Kubernetes' own kinds from kubernetes-models. Its declarations give the shapes, and its
// validators tell what declarations cannot: an integer from a float, and base64 or a time from other text.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { isMap, type JsonMap, mapAt, stringAt, withValue } from '../lib/json';
import { NEWER_KINDS, NEWER_TYPES } from './builtin-additions';
import { FIELDS, IRREGULAR_TYPES, LIST_KEYS } from './builtin-amendments';

const ROOT = join(__dirname, '..');
const OUTPUT = join(ROOT, '.generated/builtin-schemas.json');
const PACKAGES = ['kubernetes-models', '@kubernetes-models/apimachinery'].map((name) =>
  join(ROOT, 'node_modules', name),
);
const PRERELEASE = /(alpha|beta)\d/;

interface Validator {
  (value: unknown): boolean;
  readonly errors?: readonly { readonly instancePath: string; readonly params: JsonMap }[];
}

/** `IoK8sApiCoreV1Pod` is `io.k8s.api.core.v1.Pod`. */
function openApiName(identifier: string): string {
  const [, words = '', type = ''] =
    /^I?(IoK8s.*?(?:V\d+(?:(?:alpha|beta)\d+)?|Resource(?=Quantity)|Intstr|PkgRuntime|PkgVersion))([A-Z].*)$/.exec(
      identifier,
    ) ?? [];
  const prefix = words.replace(/(?!^)[A-Z]/g, '.$&').toLowerCase();
  return `${prefix.replace('apiextensions.apiserver', 'apiextensions-apiserver').replace('kube.agg', 'kube-agg')}.${type}`;
}

function schemaOf(node: ts.TypeNode | undefined, self: string, scalar: (type: string) => JsonMap): JsonMap {
  if (node && ts.isTypeLiteralNode(node)) {
    const values = node.members.find(ts.isIndexSignatureDeclaration)?.type;
    return { type: 'object', additionalProperties: schemaOf(values, self, scalar) };
  }
  if (node && ts.isTypeReferenceNode(node)) {
    const name = node.typeName.getText();
    if (name === 'Array') return { type: 'array', items: schemaOf(node.typeArguments?.[0], self, scalar) };
    return { $ref: openApiName(name.startsWith('IIoK8s') ? name : self) };
  }
  // Unions of literals are left as strings: the server checks most of them only in some settings, and others never.
  const keyword = node?.getText();
  return keyword === 'boolean' ? { type: 'boolean' } : scalar(keyword === 'number' ? 'number' : 'string');
}

/** Learns a scalar's format from how the validator turns down values that have none. */
function probedScalar(validate: Validator, field: string, type: string): JsonMap {
  const probe = type === 'number' ? 0.5 : '?';
  const complaints = [probe, [probe], { key: probe }].flatMap((value) => {
    validate({ [field]: value });
    return (validate.errors ?? []).filter((error) => error.instancePath.startsWith(`/${field}`));
  });
  const format = complaints.map(({ params }) => stringAt(params, 'format')).find((each) => each !== undefined);
  return { type: format?.startsWith('int') ? 'integer' : type, format };
}

function objectSchema(declaration: ts.InterfaceDeclaration, identifier: string, validate: Validator): JsonMap {
  const members = declaration.members.filter(ts.isPropertySignature);
  const nameOf = (member: ts.PropertySignature): string => JSON.parse(member.name.getText()) as string;
  const properties = members.map((member): [string, JsonMap] => [
    nameOf(member),
    schemaOf(member.type, identifier, (type) => probedScalar(validate, nameOf(member), type)),
  ]);
  const isKind = kindOf(declaration) !== undefined;
  const required = isKind ? [] : members.filter((member) => !member.questionToken).map(nameOf);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: required.length > 0 ? required : undefined,
  };
}

/** `apps/v1 Deployment`, for a type whose `apiVersion` and `kind` are fixed. */
function kindOf(declaration: ts.InterfaceDeclaration): string | undefined {
  const [apiVersion, kind] = ['"apiVersion"', '"kind"'].map((name) => {
    const type = declaration.members.filter(ts.isPropertySignature).find((each) => each.name.getText() === name)?.type;
    return type && ts.isLiteralTypeNode(type) && ts.isStringLiteral(type.literal) ? type.literal.text : undefined;
  });
  return apiVersion && kind ? `${apiVersion} ${kind}` : undefined;
}

function readPackage(folder: string, types: Map<string, JsonMap>, kinds: Map<string, string>): void {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((each) => each.endsWith('.d.ts') && !each.startsWith('_schemas')).sort()) {
    const text = readFileSync(join(folder, file), 'utf8');
    const identifier = / as I(IoK8s\w+)/.exec(text)?.[1];
    if (identifier === undefined) continue;
    const declaration = ts
      .createSourceFile(file, text, ts.ScriptTarget.Latest, true)
      .statements.find(ts.isInterfaceDeclaration);
    if (!declaration) continue;
    const kind = /"metadata"\??: \w+V1ObjectMeta;/.test(text) ? kindOf(declaration) : undefined;
    // Of a version that is no longer served, only the names of its kinds are kept.
    if (kind) kinds.set(kind, PRERELEASE.test(file) ? '' : openApiName(identifier));
    if (PRERELEASE.test(file)) continue;
    const { validate } = require(join(folder, '_schemas', identifier)) as { validate: Validator };
    types.set(openApiName(identifier), objectSchema(declaration, identifier, validate));
  }
}

function amend(types: Map<string, JsonMap>): void {
  const set = (type: string, path: readonly string[], value: JsonMap): void => {
    const schema = types.get(type);
    if (!schema) throw new Error(`kubernetes-models has no type ${type}`);
    types.set(type, withValue(schema, path, { ...mapAt(schema, ...path), ...value }));
  };
  for (const [name, schema] of Object.entries({ ...IRREGULAR_TYPES, ...NEWER_TYPES })) types.set(name, schema);
  for (const [type, fields] of Object.entries(FIELDS)) set(type, ['properties'], fields);
  for (const [type, lists] of Object.entries(LIST_KEYS)) {
    for (const [field, keys] of Object.entries(lists)) {
      set(type, ['properties', field], { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
    }
  }
}

function referencesIn(schema: unknown): string[] {
  if (!isMap(schema)) return [];
  return typeof schema.$ref === 'string' ? [schema.$ref] : Object.values(schema).flatMap(referencesIn);
}

/** Each type is kept as JSON text, so that a run parses only those that its objects use. */
export function writeBuiltInSchemas(): void {
  const types = new Map<string, JsonMap>();
  const kinds = new Map(Object.entries(NEWER_KINDS));
  for (const folder of PACKAGES) readPackage(folder, types, kinds);
  amend(types);
  const texts = new Map<string, string>();
  const used = new Set([...kinds.values()].filter((name) => name !== ''));
  for (const name of used) {
    const schema = types.get(name);
    if (!schema) throw new Error(`a schema refers to the unknown type ${name}`);
    texts.set(name, JSON.stringify(schema));
    for (const reference of referencesIn(schema)) used.add(reference);
  }
  mkdirSync(dirname(OUTPUT), { recursive: true });
  writeFileSync(OUTPUT, JSON.stringify({ kinds: Object.fromEntries(kinds), types: Object.fromEntries(texts) }));
}
