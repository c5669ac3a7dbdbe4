// Follows apiextensions-apiserver v0.34, pkg/apis/apiextensions/validation/validation.go.
import {
  describeType,
  entriesOf,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  stringAt,
  valueAt,
} from '../../../../lib/json';
import { dns1035LabelFault, dnsSubdomainFault } from '../../../../lib/kubernetes/names';
import { annotationOf } from '../../../../lib/kubernetes/object';
import { compileRegex } from '../../../../lib/regex';
import { isRefusal } from '../../../../lib/schema/fault';
import { builtInType, compileSchema } from '../../../../lib/schema/schema';
import { applySchema } from '../../../../lib/schema/walker';
import {
  all,
  distinct,
  each,
  fields,
  forbid,
  having,
  isSet,
  matching,
  oneOf,
  refuse,
  required,
  text,
  under,
  when,
} from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { CLUSTER } from '../checks/rules';
import { is, isNot } from '../checks/values';

const SCHEMA_TYPE = 'io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps';
const APPROVAL = 'api-approved.kubernetes.io';
const LIST_TYPE = 'x-kubernetes-list-type';
const LIST_KEYS = 'x-kubernetes-list-map-keys';

const lowerName = text('name', dns1035LabelFault);
const kindName = text('kind', (kind) => dns1035LabelFault(kind.toLowerCase()));

const defaultFitsSchema: Check<JsonMap> = (node, at) => {
  const { faults } = applySchema(compileSchema(node), node.default ?? null);
  for (const { kind, message, path } of faults.filter(isRefusal)) {
    // The server does not look for repeats in a default.
    if (kind === 'duplicate') continue;
    at.report(`The default does not fit its schema. ${message}`, 'default', ...path);
  }
};

const mapKeysAlwaysExist: Check<JsonMap> = (node, at) => {
  for (const key of listAt(node[LIST_KEYS]).filter((each) => typeof each === 'string')) {
    const property = valueAt(node, 'items', 'properties', key);
    if (property && (listAt(node, 'items', 'required').includes(key) || valueAt(property, 'default') !== undefined)) {
      continue;
    }
    at.report(`The key "${key}" must be a property of the items that is required or has a default.`, LIST_KEYS);
  }
};

/** The type of `items` and `additionalProperties` is a union, so the walk of the CRD has not been inside them. */
const nested: Check = (node, at) => {
  if (!isMap(node) && typeof node !== 'boolean') at.report(`This must be one schema, not ${describeType(node)}.`);
  if (!isMap(node)) return;
  const { value, faults } = applySchema(builtInType(SCHEMA_TYPE), node, { builtIn: true });
  at.reportFaults(faults.filter(({ kind }) => kind === 'type'));
  structural(value, at);
};

const structural: Check = fields(
  {
    type: oneOf('object', 'array', 'string', 'integer', 'number', 'boolean'),
    properties: (properties, at) => {
      for (const [name, node] of entriesOf(mapAt(properties))) at.enter(name, node, structural);
    },
    pattern: text('pattern', (pattern) => {
      const regex = compileRegex(pattern);
      return 'error' in regex ? `is not an RE2 expression: ${regex.error}` : undefined;
    }),
    items: nested,
    additionalProperties: nested,
    [LIST_TYPE]: oneOf('atomic', 'set', 'map'),
    'x-kubernetes-map-type': oneOf('atomic', 'granular'),
    'x-kubernetes-validations': each(having('rule')),
  },
  refuse(
    (node) => !isSet(node.type) && !node['x-kubernetes-int-or-string'] && !node['x-kubernetes-preserve-unknown-fields'],
    'Every field of a structural schema needs a type.',
    'type',
  ),
  refuse(
    (node) =>
      node.additionalProperties !== undefined &&
      node.additionalProperties !== true &&
      Object.keys(mapAt(node.properties)).length > 0,
    'additionalProperties and properties exclude each other.',
    'additionalProperties',
  ),
  refuse(is('uniqueItems', true), `uniqueItems is not supported; use ${LIST_TYPE}: set.`, 'uniqueItems'),
  forbid(['$ref', '$schema', 'id', 'additionalItems', 'definitions', 'dependencies', 'patternProperties'], 'in a CRD'),
  when(is('type', 'array'), having('items')),
  when(isNot('type', 'array'), forbid([LIST_TYPE], 'unless the type is array')),
  when(is(LIST_TYPE, 'map'), all(having(LIST_KEYS), mapKeysAlwaysExist)),
  when(isNot(LIST_TYPE, 'map'), forbid([LIST_KEYS], `unless ${LIST_TYPE} is map`)),
  when(isNot('default', undefined), defaultFitsSchema),
);

const version = fields({
  name: required(lowerName),
  schema: required(fields({ openAPIV3Schema: required(all(structural, fields({ type: oneOf('object') }))) })),
  additionalPrinterColumns: each(
    fields({
      name: required(),
      type: required(oneOf('integer', 'number', 'string', 'boolean', 'date')),
      jsonPath: required(matching('path', /^\./, 'must start with "."')),
    }),
  ),
});

const oneStorageVersion: Check<readonly Json[]> = (versions, at) => {
  if (versions.filter((each) => valueAt(each, 'storage') === true).length !== 1) {
    at.report('Exactly one version must have storage: true.');
  }
};

const spec = fields(
  {
    group: required(
      text(
        'group',
        (group) => dnsSubdomainFault(group) ?? (group.includes('.') ? undefined : 'needs at least one dot'),
      ),
    ),
    scope: required(oneOf('Namespaced', 'Cluster')),
    names: required(
      fields({
        plural: required(lowerName),
        singular: lowerName,
        kind: required(kindName),
        listKind: kindName,
        shortNames: each(lowerName),
        categories: each(lowerName),
      }),
    ),
    versions: required(each(version, distinct('name'), oneStorageVersion)),
    conversion: fields({ strategy: required(oneOf('None', 'Webhook')) }),
  },
  refuse(
    is('preserveUnknownFields', true),
    'Use x-kubernetes-preserve-unknown-fields in the schema instead.',
    'preserveUnknownFields',
  ),
);

const identity: Check<JsonMap> = (crd, at) => {
  const plural = stringAt(crd, 'spec', 'names', 'plural');
  const group = stringAt(crd, 'spec', 'group');
  if (!plural || !group) return;
  if (at.resource.name !== `${plural}.${group}`) {
    at.report(`The name must be the plural and the group: "${plural}.${group}".`, 'metadata', 'name');
  }
  if (/(^|\.)(k8s|kubernetes)\.io$/.test(group) && !annotationOf(crd, APPROVAL)) {
    const message = `The group ${group} is reserved, so the CRD needs the annotation ${APPROVAL}.`;
    at.report(message, 'metadata', 'annotations');
  }
};

export const customResourceDefinition = under(CLUSTER.crd, fields({ spec: required(spec) }, identity));
