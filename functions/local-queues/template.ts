import type { FieldPath } from '../../lib/field-path';
import type { Outcome } from '../../lib/function';
import { compileHandlebars, DEFAULT_HELPER, HandlebarsError, LOOKUP_HELPER, RenderBudget } from '../../lib/handlebars';
import { entriesOf, isList, isMap, type Json, type JsonMap } from '../../lib/json';
import { AUTO_GENERATED_LABEL } from './local-queue';
import { RULES } from './rules';

const OPTIONS = { escapeHtml: false, helpers: { default: DEFAULT_HELPER, lookup: LOOKUP_HELPER } };
/** All queues share one budget, which grows a little with each, so the work stays linear in their number. */
const FIRST_BUDGET = { steps: 200_000, characters: 1_000_000 };
const BUDGET_PER_QUEUE = { steps: 500, characters: 4096 };

export interface TemplateFault {
  /** In the settings. */
  readonly path: FieldPath;
  readonly message: string;
}

export interface Rendering {
  readonly fields: JsonMap;
  readonly faults: readonly TemplateFault[];
  readonly spentBudget: boolean;
}

/** Gives nothing once an earlier rendering has spent the budget, and said so. */
export type QueueTemplate = (namespace: JsonMap, clusterQueue: JsonMap) => Rendering | undefined;

interface TemplateRun {
  readonly data: JsonMap;
  readonly budget: RenderBudget;
  readonly faults: TemplateFault[];
}

/** Reports whatever is wrong with the template for every namespace alike. */
export function compileTemplate(template: JsonMap, outcome: Outcome): QueueTemplate {
  const faults: TemplateFault[] = [];
  const render = compileValue(template, ['localQueueTemplate'], faults);
  for (const { path, message } of faults) outcome.report(RULES.template, 'settings', path, message);
  const budget = new RenderBudget(FIRST_BUDGET.steps, FIRST_BUDGET.characters);
  return (namespace, clusterQueue) => {
    if (budget.isSpent) return undefined;
    budget.steps += BUDGET_PER_QUEUE.steps;
    budget.characters += BUDGET_PER_QUEUE.characters;
    const run: TemplateRun = { data: { namespace, clusterQueue }, budget, faults: [] };
    return { fields: render(run) as JsonMap, faults: run.faults, spentBudget: budget.isSpent };
  };
}

function compileValue(value: Json, path: FieldPath, faults: TemplateFault[]): (run: TemplateRun) => Json {
  if (typeof value === 'string') return compileText(value, path, faults);
  if (isList(value)) {
    const elements = value.map((element, index) => compileValue(element, [...path, index], faults));
    return (run) => elements.map((render) => render(run));
  }
  if (!isMap(value)) return () => value;
  const entries = entriesOf(value).map(
    ([key, child]) => [compileKey(key, path, faults), compileValue(child, [...path, key], faults)] as const,
  );
  return (run) => Object.fromEntries(entries.map(([renderKey, render]) => [renderKey(run), render(run)]));
}

function compileKey(written: string, parent: FieldPath, faults: TemplateFault[]): (run: TemplateRun) => string {
  const path = [...parent, written];
  const place = parent.slice(1).join('.');
  const checked = (key: string, into: TemplateFault[]): string => {
    if (isReserved(place, key)) into.push({ path, message: `The template cannot set ${place}.${key}; remove it.` });
    return key;
  };
  const render = compileText(checked(written, faults), path, faults);
  return (run) => checked(render(run), run.faults);
}

function isReserved(place: string, key: string): boolean {
  if (place === 'spec') return key === 'clusterQueue';
  if (place === 'metadata.labels') return key === AUTO_GENERATED_LABEL;
  return place === 'metadata.annotations' && /^precast\.dev\/(?:generated-by|source|input|consumed)$/.test(key);
}

function compileText(text: string, path: FieldPath, faults: TemplateFault[]): (run: TemplateRun) => string {
  const template = text.includes('{{') ? attempt(() => compileHandlebars(text, OPTIONS), path, faults) : undefined;
  if (!template) return () => text;
  return (run) => (run.budget.isSpent ? '' : (attempt(() => template(run.data, run.budget), path, run.faults) ?? ''));
}

function attempt<T>(work: () => T, path: FieldPath, faults: TemplateFault[]): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof HandlebarsError)) throw error;
    faults.push({ path, message: error.message });
    return undefined;
  }
}
