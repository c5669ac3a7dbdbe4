import type { PrecastFunction } from '../../lib/engine/function';
import { Outcome } from '../../lib/engine/outcome';
import type { View } from '../../lib/engine/view';
import { RESOURCE_GRAPH_DEFINITION } from '../../lib/kubernetes/kro';
import { lazy } from '../../lib/lazy';
import { RULES } from './rules';
import { type DecoratorSettings, DEFAULT_LIMITS, SETTINGS_SCHEMA } from './settings';

const verdict = lazy(() => require('./verdict') as typeof import('./verdict'));
const explanation = lazy(() => require('./explanation') as typeof import('./explanation'));

function hasDefinitions({ sources, context }: View): boolean {
  return [sources, context].some((lookup) => lookup.list(RESOURCE_GRAPH_DEFINITION).length > 0);
}

export const decorators: PrecastFunction<DecoratorSettings> = {
  name: 'decorators',
  summary: "Expands kro's ResourceGraphDefinitions: decorators and instances",
  settingsSchema: SETTINGS_SCHEMA,
  rules: Object.values(RULES),
  consumes: 'others',

  run(view, settings) {
    return hasDefinitions(view) ? verdict().expandAll(view, { ...DEFAULT_LIMITS, ...settings }).outcome : new Outcome();
  },

  explain(resource, view, settings) {
    const { expansions } = verdict().expandAll(view, { ...DEFAULT_LIMITS, ...settings });
    return explanation().factsAbout(resource, expansions, view);
  },
};
