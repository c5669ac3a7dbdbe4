import type { Generated } from '../../../lib/function';
import { describe } from '../../../lib/kubernetes/identity';
import type { Child } from './expansion';
import type { Instance } from './instance';

/** A child with the reason for it, whether precast or kro makes it. */
export function generatedFrom(
  { object, node, elements }: Child,
  { source, definition }: Instance,
  consumed?: boolean,
): Generated {
  const path = node.path.concat('template');
  return {
    object,
    source,
    path: source === definition.resource ? path : undefined,
    inputs: elements.toSpliced(0, 0, definition.resource),
    facts: () => [
      {
        text: `Its template is resource "${node.id}" of ${describe(definition.resource)}.`,
        site: { on: definition.resource, path },
      },
      ...elements.map((element) => ({ text: `The forEach element is ${describe(element)}.`, site: { on: element } })),
    ],
    consumed,
  };
}
