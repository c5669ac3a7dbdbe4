import { createHash } from 'node:crypto';
import { readQueueSet } from '../../functions/volcano-queues/queue-set';
import type { Diagnostic } from '../../lib/engine/diagnostic';
import { compileHandlebars, RenderBudget } from '../../lib/handlebars';
import { entriesOf, isList, isMap, type Json, type JsonMap } from '../../lib/json';
import { type KueueSettings, readKueue } from '../../lib/kueue/queueing';
import { plural } from '../../lib/text';
import { printable } from '../output/finding-lines';
import type { Rendering } from '../job';
import { isStuck, workloadsSection } from './demand';
import { FILTER_SCRIPT } from './filter-script';
import { findingsSection } from './findings';
import { kueueWorkloads } from './kueue-demand';
import { kueueSection } from './kueue-quota';
import { namespacesSection } from './namespaces';
import { originsSection } from './origins';
import type { Badge, Section } from './row';
import { STYLESHEET } from './stylesheet';
import { TEMPLATE } from './template';
import { volcanoWorkloads } from './volcano-demand';
import { volcanoSection } from './volcano-quota';

interface Figure extends JsonMap {
  readonly count: string;
  readonly of: string;
  readonly tone: Badge['tone'];
}

/** The whole page. The same input gives the same bytes. */
export function reportPage(rendering: Rendering, paths: readonly string[]): string {
  const { figures, sections } = platformOf(rendering);
  const content = {
    subject: paths.every((path) => /^([./]+|-)$/.test(path)) ? 'The platform' : paths.join(', '),
    verdict: verdictOf(rendering.diagnostics),
    figures,
    sections: [findingsSection(rendering.diagnostics), ...sections].filter(({ rows }) => rows.length > 0),
  };
  const assets = {
    style: STYLESHEET,
    script: FILTER_SCRIPT,
    scriptHash: createHash('sha256').update(FILTER_SCRIPT).digest('base64'),
  };
  // The template is ours, and the input is already bounded.
  const budget = new RenderBudget(Infinity, Infinity);
  return compileHandlebars(TEMPLATE, { escapeHtml: true })({ content: shown(content), assets }, budget);
}

function platformOf({ run, plan, objects }: Rendering): { figures: Figure[]; sections: Section[] } {
  if (!run) return { figures: [], sections: [] };
  const { view } = run;
  const settings = plan?.steps.find((step) => step.function.name === 'validate')?.settings as KueueSettings | undefined;
  const [kueue, volcano] = [readKueue(view.known, settings ?? {}), readQueueSet(view)];
  const workloads = [...kueueWorkloads(kueue, view.items), ...volcanoWorkloads(volcano)];
  const namespaces = namespacesSection(view.known, workloads);
  const stuck = workloads.filter(isStuck).length;
  const figure = (count: number, of: string, tone: Badge['tone'] = 'plain'): Figure => ({
    count: count.toLocaleString('en-US'),
    of,
    tone,
  });
  return {
    figures: [
      figure(objects.length, 'objects'),
      figure(objects.filter(({ cause }) => cause).length, 'generated'),
      figure(namespaces.rows.length, 'namespaces'),
      figure(kueue.tree.clusterQueues.size, 'ClusterQueues'),
      figure([...volcano.queues.values()].filter(({ resource }) => resource).length, 'Volcano queues'),
      figure(workloads.length, 'queued workloads'),
      figure(stuck, 'that do not fit', stuck > 0 ? 'warning' : 'plain'),
    ],
    sections: [
      kueueSection(kueue),
      volcanoSection(volcano),
      workloadsSection(workloads),
      namespaces,
      originsSection(run),
    ],
  };
}

function verdictOf(diagnostics: readonly Diagnostic[]): Badge[] {
  const badges = (['error', 'warning'] as const).flatMap((tone): Badge[] => {
    const count = diagnostics.filter(({ severity }) => severity === tone).length;
    return count > 0 ? [{ text: plural(count, tone), tone }] : [];
  });
  return badges.length > 0 ? badges : [{ text: 'no errors or warnings', tone: 'good' }];
}

/** Handlebars escapes markup. This spells out what it does not: control characters, and marks that reorder text. */
function shown(value: Json): Json {
  if (typeof value === 'string') return printable(value);
  if (isList(value)) return value.map(shown);
  return isMap(value) ? Object.fromEntries(entriesOf(value).map(([key, child]) => [key, shown(child)])) : value;
}
