/** An error is what the cluster would refuse, or what cannot be expanded. A warning it would accept but never run. */
export type Severity = 'error' | 'warning' | 'info';

export interface RuleSpec {
  readonly severity: Severity;
  /** One sentence for docs/rules.md: what is wrong when the rule fires. */
  readonly summary: string;
  /** Objects are missing or wrong when it fires, so it cannot be turned off or made milder. */
  readonly fatal?: true;
}

export interface Rule extends RuleSpec {
  /** `family/name`. Users write it in settings and annotations, so it never changes. */
  readonly id: string;
}

/** Makes a table of rules whose ids are `family/` and the key in kebab case. */
export function defineRules<Name extends string>(
  family: string,
  specs: Readonly<Record<Name, RuleSpec>>,
): Readonly<Record<Name, Rule>> {
  const rules = Object.entries<RuleSpec>(specs).map(([name, spec]) => {
    const id = `${family}/${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return [name, { ...spec, id }];
  });
  return Object.fromEntries(rules) as Record<Name, Rule>;
}
