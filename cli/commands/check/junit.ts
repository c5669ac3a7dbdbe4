// JUnit XML: a suite for each file, a case for each finding. Only errors are failures, as in the exit status.
import { groupBy } from '../../../lib/collections';
import { errorsIn, type Finding } from '../../../lib/engine/finding';
import { findingLines, printable, subjectOf } from '../../output/finding-lines';

const TOOL = 'precast';

/** CI systems take a report without any case for a broken step. */
const PASSED = `  <testsuite name="${TOOL}" tests="1" failures="0">
    <testcase classname="${TOOL}" name="No findings"/>
  </testsuite>
`;

export function junitReport(findings: readonly Finding[]): string {
  const suites = [...groupBy(findings, ({ place }) => place?.file ?? TOOL)].map(
    ([name, all]) => `  <testsuite${attributes({ name, ...counts(all) })}>\n${cases(name, all)}  </testsuite>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites${attributes({ name: TOOL, ...counts(findings) })}>
${suites.join('') || PASSED}</testsuites>
`;
}

function counts(findings: readonly Finding[]): { tests: number; failures: number } {
  return { tests: Math.max(1, findings.length), failures: errorsIn(findings).length };
}

function cases(classname: string, findings: readonly Finding[]): string {
  // GitLab shows only one of the cases that share a name.
  const named = groupBy(findings, (each) => `${subjectOf(each)} [${each.rule}]`.trimStart());
  return [...named]
    .flatMap(([title, all]) =>
      all.map((finding, index) => {
        const name = index === 0 ? title : `${title} (${index + 1})`;
        const { file, line } = finding.place ?? {};
        return `    <testcase${attributes({ classname, name, file, line })}>\n      ${outcome(finding)}\n    </testcase>\n`;
      }),
    )
    .join('');
}

function outcome(finding: Finding): string {
  const { severity, rule, message } = finding;
  const text = escaped(findingLines([finding]).trimEnd());
  if (severity !== 'error') return `<system-out>${text}</system-out>`;
  return `<failure${attributes({ type: rule, message })}>${text}</failure>`;
}

function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escaped(String(value))}"`))
    .join('');
}

/** XML has no way at all to write most control characters, so `printable` spells them out. */
function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
