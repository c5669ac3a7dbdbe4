import type { RuleAllowance } from '../../../../lib/cel/allowance';
import { type FieldPath, formatPath } from '../../../../lib/field-path';
import type { Outcome, Resource, Rule } from '../../../../lib/function';
import type { Json } from '../../../../lib/json';
import type { Release } from '../../../../lib/kubernetes/releases';
import { isRefusal, type SchemaFault } from '../../../../lib/schema/fault';
import { SCHEMA } from './rules';

/** Looks at a value, and reports what is wrong to the place. One of the wrong type is the schema's to report. */
export type Check<Value = Json> = (value: Value, at: Cursor) => void;

const RULE_OF_FAULT: Readonly<Record<SchemaFault['kind'], Rule>> = {
  type: SCHEMA.type,
  tolerated: SCHEMA.tolerated,
  'unknown-field': SCHEMA.unknownField,
  required: SCHEMA.required,
  value: SCHEMA.value,
  duplicate: SCHEMA.duplicate,
  rule: SCHEMA.celRule,
  unchecked: SCHEMA.unchecked,
};

/** A cursor in one object. It moves with the checks, so that no path is built for valid data. */
export class Cursor {
  /** The rule that findings get. */
  rule: Rule = SCHEMA.value;
  /** While set, it is the rule of every error. */
  overridingRule: Rule | undefined;
  /** How much the checks have found, even if it was not worth saying. */
  faultCount = 0;
  private readonly path: (string | number)[] = [];
  /** Values that the schema has turned down. Saying more about them would only repeat it. */
  private refused: Set<string> | undefined;

  constructor(
    readonly resource: Resource,
    private readonly outcome: Outcome,
    /** The release of Kubernetes, if the user has named one. */
    readonly release?: Release,
    readonly allowance?: RuleAllowance,
  ) {}

  /** Runs a check one step further in. */
  enter<Value>(step: string | number, value: Value, check: Check<Value>): void {
    this.path.push(step);
    check(value, this);
    this.path.pop();
  }

  enterPath<Value>(steps: FieldPath, value: Value, check: Check<Value>): void {
    this.path.push(...steps);
    check(value, this);
    this.path.length -= steps.length;
  }

  /** `steps` lead from here to the field at fault. */
  report(message: string, ...steps: FieldPath): void {
    this.add(this.rule, { message, path: steps });
  }

  reportFaults(faults: readonly SchemaFault[]): void {
    if (faults.length === 0) return;
    for (const fault of faults) this.add(RULE_OF_FAULT[fault.kind], fault);
    for (const { kind, path } of faults.filter(isRefusal)) {
      if (kind !== 'rule') (this.refused ??= new Set()).add(formatPath([...this.path, ...path]));
    }
  }

  private add(found: Rule, { message, path: steps, immutable }: Omit<SchemaFault, 'kind'>): void {
    this.faultCount++;
    const path = [...this.path, ...steps];
    if (path.some((_, index) => this.refused?.has(formatPath(path.slice(0, index + 1))))) return;
    const rule = found.severity === 'error' ? (this.overridingRule ?? found) : found;
    this.outcome.findings.push({ rule, on: this.resource, path, message, immutable });
  }
}
