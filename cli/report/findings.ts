import { type Diagnostic, formatPlace } from '../../lib/engine/diagnostic';
import { describeReference } from '../output/finding-lines';
import type { Section } from './row';

const SEVERITIES = ['error', 'warning', 'info'] as const;

export function findingsSection(diagnostics: readonly Diagnostic[]): Section {
  const gravestFirst = SEVERITIES.flatMap((wanted) => diagnostics.filter(({ severity }) => severity === wanted));
  return {
    id: 'findings',
    title: 'Findings',
    about: 'The gravest come first. With any error, nothing is rendered.',
    rows: gravestFirst.map(({ severity, object, place, field, rule, message }) => ({
      badge: { text: severity, tone: severity === 'info' ? 'plain' : severity },
      title: object ? describeReference(object) : 'The input',
      caption: formatPlace(place),
      text: message,
      footnote: [field, rule].filter(Boolean).join(' · '),
    })),
  };
}
