import type { Outcome, Resource, Rule, Site } from '../../../lib/function';
import type { Field } from './field';

type FieldSite = Pick<Site, 'lineOffset'> & Pick<Field, 'path'>;

/** Reports findings on one group or set. What its pods or groups have in common is said once. */
export class GroupReporter {
  private readonly said = new Set<string>();
  private fatal = false;

  constructor(
    readonly source: Resource,
    private readonly outcome: Outcome,
  ) {}

  /** Something was reported that stops the expansion. */
  hasFailed(): boolean {
    return this.fatal;
  }

  report(rule: Rule, { path, lineOffset }: FieldSite, message: string, writtenAt?: Site): void {
    const key = [...path, lineOffset, message].join('\n');
    if (this.said.has(key)) return;
    this.said.add(key);
    this.fatal ||= rule.fatal === true;
    this.outcome.findings.push({ rule, on: this.source, path, lineOffset, message, writtenAt });
  }

  /** Reports with the role's name in front. */
  forRole(name: string): ReportOnRole {
    return (rule, place, message, writtenAt) => this.report(rule, place, `Role "${name}": ${message}`, writtenAt);
  }
}

export type ReportOnRole = GroupReporter['report'];
