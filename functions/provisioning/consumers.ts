// Pods that name a request: undoing what an earlier run put on them, and checking what is left.
import type { Outcome, Resource, View } from '../../lib/function';
import { withValue } from '../../lib/json';
import { effectiveNamespace } from '../../lib/kubernetes/identity';
import { PROVISIONING_REQUEST } from '../../lib/kubernetes/kinds';
import { annotationOf, annotationsOf } from '../../lib/kubernetes/object';
import { podTemplatesOf, workloadKindOf } from '../../lib/workloads';
import { annotationPath, CLASS, CONSUMED_REQUEST, withoutConsumption } from './annotations';
import { RULES } from './rules';

/** The items that have any of the annotations at stake on a pod template or beside one. Usually there are none. */
function consumersIn(view: View): Resource[] {
  const isConsumer = (resource: Resource): boolean =>
    podTemplatesOf(resource, resource.object).some(({ template }) => {
      const annotations = annotationsOf(template);
      return (
        (annotations[CONSUMED_REQUEST] ?? annotations[CLASS] ?? annotationsOf(resource.object)[CONSUMED_REQUEST]) !=
        null
      );
    });
  const kinds = view.items.kinds().filter(workloadKindOf);
  return kinds.flatMap((kind) => view.items.list(kind).filter(isConsumer));
}

const requestKey = (namespace: string, name: string): string => `${effectiveNamespace({ namespace })}/${name}`;

/** Call this once every request is generated. */
export function settleConsumers(view: View, outcome: Outcome): void {
  const generated = new Set(
    outcome.generated
      .filter(({ object }) => object.kind === PROVISIONING_REQUEST.kind)
      .map(({ object: { metadata } }) => requestKey(metadata.namespace ?? '', metadata.name ?? '')),
  );
  for (const consumer of consumersIn(view)) {
    const { namespace } = consumer;
    for (const { path, template } of podTemplatesOf(consumer, outcome.edited(consumer))) {
      const name = annotationOf(template, CONSUMED_REQUEST);
      if (name === undefined || generated.has(requestKey(namespace, name))) continue;
      if (view.previous.get(PROVISIONING_REQUEST, name, namespace) && !consumer.skip) {
        const plain = withoutConsumption(template);
        outcome.edit(consumer, (object) =>
          path.length === 0 ? (plain as typeof object) : withValue(object, path, plain),
        );
      } else if (!view.known.get(PROVISIONING_REQUEST, name, namespace)) {
        const message = `No request ${name} is in this namespace, and pods with ${CONSUMED_REQUEST} never trigger a scale-up. Add the request, or remove the annotation.`;
        outcome.report(RULES.missingRequest, consumer, [...path, ...annotationPath(CONSUMED_REQUEST)], message);
      }
    }
    checkPlacement(consumer, outcome);
  }
}

function checkPlacement(workload: Resource, outcome: Outcome): void {
  const own = annotationsOf(workload.object);
  const templates = podTemplatesOf(workload, workload.object).filter(({ path }) => path.length > 0);
  if (templates.length > 0 && own[CONSUMED_REQUEST] !== undefined) {
    const message = `${CONSUMED_REQUEST} does nothing on a workload's own metadata. Move it to the pod template.`;
    outcome.report(RULES.misplacedAnnotation, workload, annotationPath(CONSUMED_REQUEST), message);
  }
  for (const { path, template } of templates) {
    if (own[CLASS] !== undefined || annotationsOf(template)[CLASS] === undefined) continue;
    const message = `${CLASS} does nothing on a pod template. Move it to the workload's own metadata.`;
    outcome.report(RULES.misplacedAnnotation, workload, [...path, ...annotationPath(CLASS)], message);
  }
}
