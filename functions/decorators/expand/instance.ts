import { earlierCopy, type RawFinding, type Resource, type View } from '../../../lib/function';
import type { Json } from '../../../lib/json';
import { declaredKind } from '../../../lib/kubernetes/kro';
import { dnsSubdomainFault } from '../../../lib/kubernetes/names';
import { WITHHELD } from '../../../lib/kubernetes/secrets';
import { applySchema } from '../../../lib/schema/walker';
import type { Definition } from '../compile/definition';
import { RULES } from '../compile/rules';

const UNFINISHED = 'The validation rule of this field needs more work than the limit allows. Simplify the rule.';

/** One run of a definition. */
export interface Instance {
  readonly definition: Definition;
  /** What findings are on, and objects come from: the instance, or the definition if it instantiates itself. */
  readonly source: Resource;
  /** The instance, written or implied. */
  readonly resource: Resource;
  /** Another instance made it, perhaps with values from a Secret. */
  readonly holdsSecret?: boolean;
}

export function impliedInstance(definition: Definition): Instance {
  const { resource: source } = definition;
  const { group, kind, version } = declaredKind(source.object) ?? source;
  const object = { apiVersion: `${group}/${version}`, kind, metadata: { name: source.name } };
  return { definition, source, resource: { ...source, group, kind, version, object } };
}

/** Treats the instance as the API server would: defaults, then checks. */
export function admit(
  { definition, source, resource, holdsSecret }: Instance,
  view: View,
): { readonly defaulted: Json; readonly faults: RawFinding[] } {
  const old = earlierCopy(view, resource)?.object;
  const { value, faults } = applySchema(definition.schema, resource.object, { isResource: true, old });
  const all = faults.map(({ kind, path, message, immutable }): Omit<RawFinding, 'on'> =>
    // No cluster will ever see the instance, so a rule that precast cannot finish has to stop it here.
    kind === 'unchecked'
      ? { rule: RULES.workLimit, path, message: UNFINISHED }
      : { rule: RULES.instance, path, message, immutable },
  );
  const nameFault = resource.name === '' ? 'must be given' : dnsSubdomainFault(resource.name);
  if (nameFault) all.unshift({ rule: RULES.instance, path: ['metadata', 'name'], message: `The name ${nameFault}.` });
  const origin = `(By the schema of ResourceGraphDefinition ${definition.resource.name}.)`;
  return {
    defaulted: value,
    faults: all.map((fault) => {
      const message = holdsSecret ? `${fault.rule.summary} ${WITHHELD}` : fault.message;
      return { ...fault, on: source, message: `${message} ${origin}` };
    }),
  };
}
