import { Outcome, type PrecastFunction, type View } from '../../lib/function';
import { RESOURCE_GRAPH_DEFINITION } from '../../lib/kubernetes/kro';
import { lazy } from '../../lib/lazy';
import { RULES } from './compile/rules';
import { type DecoratorSettings, DEFAULT_LIMITS, SETTINGS_SCHEMA } from './compile/settings';

export type { DecoratorSettings };

const verdict = lazy(() => require('./expand/verdict') as typeof import('./expand/verdict'));
const explanation = lazy(() => require('./expand/explanation') as typeof import('./expand/explanation'));

function hasDefinitions({ sources, context }: View): boolean {
  return [sources, context].some((lookup) => lookup.list(RESOURCE_GRAPH_DEFINITION).length > 0);
}

export const decorators: PrecastFunction<DecoratorSettings> = {
  name: 'decorators',
  summary: "Expands kro's ResourceGraphDefinitions: decorators and instances",
  settingsSchema: SETTINGS_SCHEMA,
  rules: Object.values(RULES),
  consumes: 'others',

  run(view, settings, isAsked) {
    return hasDefinitions(view)
      ? verdict().expandAll(view, { ...DEFAULT_LIMITS, ...settings }, isAsked).outcome
      : new Outcome();
  },

  explain(resource, view, settings) {
    const { expansions } = verdict().expandAll(view, { ...DEFAULT_LIMITS, ...settings });
    return explanation().factsAbout(resource, expansions, view);
  },
};
