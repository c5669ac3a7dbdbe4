import { createHash } from 'node:crypto';
import { groupBy, unique } from '../../../lib/collections';
import { type Finding, formatPlace } from '../../../lib/engine/finding';
import type { Lookup } from '../../../lib/function';
import { compileHandlebars, RenderBudget } from '../../../lib/handlebars';
import { entriesOf, isList, isMap, type Json, type JsonMap } from '../../../lib/json';
import { describe, effectiveNamespace } from '../../../lib/kubernetes/identity';
import { LOCAL_QUEUE, NAMESPACE } from '../../../lib/kubernetes/kinds';
import { type KueueSettings, readKueue } from '../../../lib/kueue/queueing';
import { compareText, plural } from '../../../lib/text';
import { readQueueSet } from '../../../lib/volcano/queue-set';
import { printable } from '../../output/finding-lines';
import type { Rendering } from '../../rendering/request';
import { isStuck, type QueuedWorkload, workloadsSection } from './demand';
import { FILTER_SCRIPT } from './filter-script';
import { kueueWorkloads, routeOf } from './kueue-demand';
import { kueueSection } from './kueue-quota';
import { originsSection } from './origins';
import type { Badge, Section } from './row';
import { STYLESHEET } from './stylesheet';
import { TEMPLATE } from './template';
import { volcanoSection, volcanoWorkloads } from './volcano';

interface Figure extends JsonMap {
  readonly count: string;
  readonly of: string;
  readonly tone: Badge['tone'];
}

const SEVERITIES = ['error', 'warning', 'info'] as const;

/** The whole page. The same input gives the same bytes. */
export function reportPage(rendering: Rendering, paths: readonly string[]): string {
  const { figures, sections } = platformOf(rendering);
  const content = {
    subject: paths.every((path) => /^([./]+|-)$/.test(path)) ? 'The platform' : paths.join(', '),
    verdict: verdictOf(rendering.findings),
    figures,
    sections: [findingsSection(rendering.findings), ...sections].filter(({ rows }) => rows.length > 0),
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
  const kueue = readKueue(view.known, settings ?? {});
  const volcano = readQueueSet(view);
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

function verdictOf(findings: readonly Finding[]): Badge[] {
  const badges = (['error', 'warning'] as const).flatMap((tone): Badge[] => {
    const count = findings.filter(({ severity }) => severity === tone).length;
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

function findingsSection(findings: readonly Finding[]): Section {
  const gravestFirst = SEVERITIES.flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));
  return {
    id: 'findings',
    title: 'Findings',
    about: 'The gravest come first. With any error, nothing is rendered.',
    rows: gravestFirst.map(({ severity, object, place, field, rule, message }) => ({
      badge: { text: severity, tone: severity === 'info' ? 'plain' : severity },
      title: object ? describe(object) : 'The input',
      caption: formatPlace(place),
      text: message,
      footnote: [field, rule].filter(Boolean).join(' · '),
    })),
  };
}

function namespacesSection(known: Lookup, workloads: readonly QueuedWorkload[]): Section {
  const queuesIn = groupBy(known.list(LOCAL_QUEUE), effectiveNamespace);
  const workloadsIn = groupBy(workloads, ({ resource }) => effectiveNamespace(resource));
  const names = unique([...known.list(NAMESPACE).map(({ name }) => name), ...queuesIn.keys(), ...workloadsIn.keys()]);
  return {
    id: 'namespaces',
    title: 'Namespaces',
    about: 'The queues of each, as LocalQueue → ClusterQueue, and how many of its workloads go to each.',
    rows: names.sort(compareText).map((name) => {
      const users = groupBy(workloadsIn.get(name) ?? [], ({ route }) => route);
      const routes = unique([...(queuesIn.get(name) ?? []).map(routeOf), ...users.keys()]);
      const chips = routes.map((route) => `${route} · ${plural(users.get(route)?.length ?? 0, 'workload')}`);
      return { title: name, chips, footnote: chips.length === 0 ? 'no queue' : undefined };
    }),
  };
}
