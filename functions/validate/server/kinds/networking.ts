// Follows Kubernetes 1.34, pkg/apis/networking/validation/validation.go.
import { type JsonMap, listAt, numberAt, stringAt } from '../../../../lib/json';
import { cidrHolds, ipFamily } from '../../../../lib/kubernetes/addresses';
import { dns1035LabelFault, dnsSubdomainFault } from '../../../../lib/kubernetes/names';
import { annotationOf } from '../../../../lib/kubernetes/object';
import {
  all,
  atMost,
  each,
  evenIfEmpty,
  exactlyOne,
  fields,
  forbid,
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
import { NETWORK } from '../checks/rules';
import {
  cidr,
  dnsLabel,
  dnsSubdomain,
  is,
  isNot,
  labelSelector,
  optionalPortNumber,
  pathSegment,
  portName,
  portNumber,
  portNumberOrName,
  protocol,
} from '../checks/values';

const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';

const hostFault = (host: string): string | undefined => dnsSubdomainFault(host.replace(/^\*\./, ''));
const typedReference = fields({
  apiGroup: evenIfEmpty(dnsSubdomain),
  kind: required(pathSegment),
  name: required(pathSegment),
});

const servicePort = fields(
  { name: portName, number: optionalPortNumber },
  refuse(
    ({ name, number }) => isSet(name) === Boolean(number),
    'A port needs either a name or a number, and not both.',
  ),
);

const backend = fields(
  {
    service: fields({ name: required(text('Service name', dns1035LabelFault)), port: required(servicePort) }),
    resource: typedReference,
  },
  exactlyOne('service', 'resource'),
);

const absolutePath = matching('path', /^\//, 'must start with "/"');
const plainPath = text('path', (path) =>
  /\/\/|\/\.\.?(\/|$)|%2f/i.test(path) ? 'may not hold "//", "%2f", or a segment "." or ".."' : undefined,
);

const httpPath = fields(
  { pathType: required(oneOf('Exact', 'Prefix', 'ImplementationSpecific')), backend: required(backend) },
  when(is('pathType', 'Exact', 'Prefix'), fields({ path: required(all(absolutePath, plainPath)) })),
  when(is('pathType', 'ImplementationSpecific'), fields({ path: absolutePath })),
);

const ingressSpec = fields(
  {
    ingressClassName: evenIfEmpty(dnsSubdomain),
    defaultBackend: backend,
    rules: each(
      fields({
        host: text('host', (host) => (ipFamily(host) ? 'must be a DNS name, not an IP address' : hostFault(host))),
        http: fields({ paths: required(each(httpPath)) }),
      }),
    ),
    tls: each(fields({ hosts: each(text('host', hostFault)), secretName: dnsSubdomain })),
  },
  refuse((spec) => !isSet(spec.rules) && !spec.defaultBackend, 'An Ingress needs rules or a defaultBackend.'),
);

const oneClass = refuse(
  (object) => {
    const field = stringAt(object, 'spec', 'ingressClassName');
    const annotation = annotationOf(object, CLASS_ANNOTATION);
    return field !== undefined && annotation !== undefined && field !== annotation;
  },
  `The ingressClassName differs from the annotation ${CLASS_ANNOTATION}; remove the annotation.`,
  'spec',
  'ingressClassName',
);

export const ingress = under(NETWORK.ingress, fields({ spec: required(ingressSpec) }, oneClass));

const classParameters = all(
  typedReference,
  fields(
    { scope: evenIfEmpty(oneOf('Cluster', 'Namespace')) },
    when(is('scope', 'Namespace'), fields({ namespace: required(dnsLabel) })),
    when(isNot('scope', 'Namespace'), forbid(['namespace'], 'unless the scope is Namespace')),
  ),
);
const controller = matching(
  'controller',
  /^[a-z\d]([-.a-z\d]*[a-z\d])?\/\S+$/,
  'must be a domain and a path, as in example.com/ingress',
);

export const ingressClass = under(
  NETWORK.ingress,
  fields({ spec: required(fields({ controller: required(controller), parameters: classParameters })) }),
);

const policyPorts = each(
  fields(
    { protocol: evenIfEmpty(protocol), port: evenIfEmpty(portNumberOrName), endPort: portNumber },
    refuse(
      ({ port, endPort }) => endPort !== undefined && !((numberAt(port) ?? NaN) <= (numberAt(endPort) ?? Infinity)),
      'An endPort needs a port that is a number, and is not above it.',
      'endPort',
    ),
  ),
);

const exceptionsAreInside: Check<JsonMap> = (block, at) => {
  listAt(block.except).forEach((inner, index) => {
    if (cidrHolds(stringAt(block.cidr) ?? '', stringAt(inner) ?? '') === false) {
      at.report('An exception must be a smaller range inside the cidr.', 'except', index);
    }
  });
};

const peers = each(
  fields(
    {
      podSelector: labelSelector,
      namespaceSelector: labelSelector,
      ipBlock: fields({ cidr: required(cidr), except: each(cidr) }, exceptionsAreInside),
    },
    refuse((peer) => Object.keys(peer).length === 0, 'A peer needs a podSelector, a namespaceSelector or an ipBlock.'),
    when(isNot('ipBlock', undefined), forbid(['podSelector', 'namespaceSelector'], 'beside an ipBlock')),
  ),
);

export const networkPolicy = under(
  NETWORK.policy,
  fields({
    spec: fields({
      podSelector: labelSelector,
      ingress: each(fields({ ports: policyPorts, from: peers })),
      egress: each(fields({ ports: policyPorts, to: peers })),
      policyTypes: each(oneOf('Ingress', 'Egress'), atMost(2)),
    }),
  }),
);
