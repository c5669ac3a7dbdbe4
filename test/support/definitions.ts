// Small kro definitions and instances, for the tests of `decorators`.
import * as assert from 'uvu/assert';
import { runFunction } from './precast';

export function object(apiVersion, kind, place, rest = {}) {
  const [name, namespace] = place.split('/').reverse();
  return { apiVersion, kind, ...rest, metadata: { name, namespace, ...rest.metadata } };
}

export const configMap = (place, rest) => object('v1', 'ConfigMap', place, rest);
export const app = (place, spec, rest) => object('kro.run/v1', 'App', place, { spec, ...rest });
export const appSchema = (spec, rest) => ({ apiVersion: 'v1', kind: 'App', spec, ...rest });

export function definition(resources, schema = undefined, name = 'def') {
  return object('kro.run/v1alpha1', 'ResourceGraphDefinition', name, { spec: { schema, resources } });
}

/** A resource that writes one value, which `expand` gives back as `value`. */
export const output = (value, rest) => ({
  id: 'out',
  template: object('example.com/v1', 'Output', 'out', { value }),
  ...rest,
});

export function expand(items, options = {}) {
  const { items: all, results } = runFunction('decorators', { items, ...options });
  const generated = all.filter(({ metadata }) => metadata.annotations?.['precast.dev/generated-by']);
  const said = results.filter(({ severity }) => severity !== 'info');
  return {
    all,
    names: generated.map(({ metadata: { namespace, name } }) => (namespace ? `${namespace}/${name}` : name)).sort(),
    value: generated.find(({ kind }) => kind === 'Output')?.value,
    findings: said.map(
      (each) => `${each.tags.rule} ${each.resourceRef?.name} ${each.field?.path ?? '-'}: ${each.message}`,
    ),
  };
}

export function valueOf(items, options) {
  const { value, findings } = expand(items, options);
  assert.equal(findings, []);
  return value;
}

/** There is exactly one finding, and it reads `RULE OBJECT FIELD: MESSAGE`. */
export function assertFinding({ findings }, pattern) {
  assert.is(findings.length, 1, `${pattern}: ${findings.join('\n')}`);
  assert.match(findings[0], pattern, `${pattern}: ${findings[0]}`);
}
