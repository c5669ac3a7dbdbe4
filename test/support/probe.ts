// A custom kind whose only use is to have a real API server evaluate CEL rules.
export const PROBE = { apiVersion: 'example.com/v1', kind: 'Probe', metadata: { name: 'probe' } };
export const PROBES_PATH = '/apis/example.com/v1/probes';

export function probeCrd(openAPIV3Schema) {
  const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }];
  return JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'probes.example.com' },
    spec: { group: 'example.com', scope: 'Cluster', names: { kind: 'Probe', plural: 'probes' }, versions },
  });
}
