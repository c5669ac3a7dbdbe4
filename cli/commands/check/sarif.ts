// SARIF 2.1.0, for code scanning.
import { allRules } from '../../../functions/plan';
import type { Finding, Place } from '../../../lib/engine/finding';
import type { JsonMap } from '../../../lib/json';
import { describe } from '../../../lib/kubernetes/identity';
import { version } from '../../../package.json';
import { sentenceOf } from '../../output/finding-lines';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** GitHub refuses the whole log if one result is in no file, so such a result is put in `fallbackFile`. */
export function sarifLog(findings: readonly Finding[], fallbackFile: string): JsonMap {
  const fired = new Set(findings.map(({ rule }) => rule));
  const rules = allRules()
    .filter(({ id }) => fired.has(id))
    .map(({ id, summary, severity }) => ({
      id,
      shortDescription: { text: summary },
      defaultConfiguration: { level: LEVELS[severity] },
    }));
  const tool = { driver: { name: 'precast', version, rules } };
  const run = {
    tool,
    columnKind: 'utf16CodeUnits',
    results: findings.map((finding) => sarifResult(finding, fallbackFile)),
  };
  return { $schema: SCHEMA, version: '2.1.0', runs: [run] };
}

function sarifResult(finding: Finding, fallbackFile: string): JsonMap {
  const { rule, severity, place, object } = finding;
  const location = {
    physicalLocation: physicalLocation(place ?? { file: fallbackFile }),
    logicalLocations: object && [{ fullyQualifiedName: describe(object), kind: 'resource' }],
  };
  // Even in plain text, SARIF reads `[text](target)` as a link and `{0}` as a placeholder.
  const text = sentenceOf(finding)
    .replaceAll('](', '\\](')
    .replace(/\{\d+\}/g, '{$&}');
  return { ruleId: rule, level: LEVELS[severity], message: { text }, locations: [location] };
}

function physicalLocation({ file, line, column }: Place): JsonMap {
  return {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
    region: line === undefined ? undefined : { startLine: line, startColumn: column },
  };
}
