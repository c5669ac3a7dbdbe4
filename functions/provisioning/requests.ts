// A request, and its templates, for each annotated workload that Kueue does not manage.
import type { FieldPath } from '../../lib/field-path';
import type { Outcome, Resource, View } from '../../lib/function';
import { entriesOf, type JsonMap, mapAt, showValue, withValue } from '../../lib/json';
import { RBG_GROUP, ROLE_BASED_GROUP, ROLE_BASED_GROUP_SET, SERVICE } from '../../lib/kubernetes/kinds';
import { annotationOf, annotationsOf, isKind, withAnnotations } from '../../lib/kubernetes/object';
import { compareText, listInWords } from '../../lib/text';
import { WORKLOAD_KINDS, workloadKindOf } from '../../lib/workloads';
import {
  annotationPath,
  CLASS,
  CONSUME,
  CONSUMED_CLASS,
  CONSUMED_REQUEST,
  PARAMETER_PREFIX,
  withoutConsumption,
} from './annotations';
import { CHECK_CAPACITY, guardRequest, podsIn } from './guards';
import { requestedPodSets } from './pod-sets';
import { type Demand, podTemplateObject, requestName, requestObject } from './request-objects';
import { RULES } from './rules';
import type { ProvisioningSettings } from './settings';

const CLASS_PATH = annotationPath(CLASS);

/** Every object that asks for a request, of whatever kind. A consumed RoleBasedGroup would otherwise ask in vain. */
export function annotatedObjects(view: View): Resource[] {
  const asks = (resource: Resource): boolean =>
    annotationsOf(resource.object)[CLASS] !== undefined &&
    !resource.skip &&
    !isRoleService(resource) &&
    (!resource.local || resource.group === RBG_GROUP);
  return view.sources.kinds().flatMap((kind) => view.sources.list(kind).filter(asks));
}

/** A role's annotations reach its Service as well as its workload. */
function isRoleService(resource: Resource): boolean {
  return (
    isKind(resource, SERVICE) &&
    [ROLE_BASED_GROUP, ROLE_BASED_GROUP_SET].some(({ kind }) => kind === resource.sourceKind)
  );
}

/** Reports any kind that cannot have a request. */
export function isSupported(resource: Resource, outcome: Outcome): boolean {
  if (workloadKindOf(resource)?.provisioning) return true;
  const kinds = WORKLOAD_KINDS.filter(({ provisioning }) => provisioning).map(({ kind }) => kind);
  const fix = resource.group === RBG_GROUP ? "Move it to a role's annotations." : 'Write the request by hand.';
  const message = `${CLASS} works on a ${listInWords(kinds, 'or')}, not on ${resource.object.apiVersion} ${resource.kind}. ${fix}`;
  outcome.report(RULES.unsupportedKind, resource, CLASS_PATH, message);
  return false;
}

/** Returns whether the workload has pods to ask for, even if a guard then refuses them. */
export function requestFor(workload: Resource, settings: ProvisioningSettings, outcome: Outcome): boolean {
  const demand = readDemand(workload, outcome);
  if (!demand || demand.podSets.length === 0) return false;
  const name = requestName(demand);
  const request = requestObject(demand, name);
  if (!guardRequest({ on: workload, spec: request.spec, place: annotationFor }, settings, outcome)) return true;
  for (const set of demand.podSets) {
    outcome.generate(podTemplateObject(demand, name, set), { source: workload, path: set.path });
  }
  const text = `The request ${name} is for pods=${podsIn(request.spec)}, of class ${demand.className}.`;
  outcome.generate(request, { source: workload, path: CLASS_PATH, facts: () => [{ text }] });
  outcome.report(RULES.requested, workload, CLASS_PATH, text);
  if (consumes(workload)) consume(demand, name, outcome);
  else release(demand, name, outcome);
  return true;
}

function annotationFor([field, key]: FieldPath): FieldPath {
  return field === 'parameters' && key !== undefined ? annotationPath(`${PARAMETER_PREFIX}${key}`) : CLASS_PATH;
}

function readDemand(workload: Resource, outcome: Outcome): Demand | undefined {
  const before = outcome.findings.length;
  const annotations = annotationsOf(workload.object);
  const refuse = (path: FieldPath, message: string): void =>
    outcome.report(RULES.invalidWorkload, workload, path, message);
  const { [CLASS]: className, [CONSUME]: choice } = annotations;
  if (typeof className !== 'string') refuse(CLASS_PATH, `${CLASS} must be a class name, not ${showValue(className)}.`);
  if (choice !== undefined && choice !== 'true' && choice !== 'false') {
    refuse(annotationPath(CONSUME), `${CONSUME} must be "true" or "false", in quotes, not ${showValue(choice)}.`);
  }
  if (workload.name === '') refuse(['metadata', 'name'], 'A request is named after its workload. Set metadata.name.');
  const podSets = requestedPodSets(workload, outcome);
  if (typeof className !== 'string' || outcome.findings.length > before) return undefined;
  return { workload, className, parameters: parametersIn(annotations), podSets };
}

function parametersIn(annotations: JsonMap): JsonMap {
  return Object.fromEntries(
    entriesOf(annotations)
      .filter(([key]) => key.startsWith(PARAMETER_PREFIX))
      .sort(([a], [b]) => compareText(a, b))
      .map(([key, value]) => [key.slice(PARAMETER_PREFIX.length), value]),
  );
}

function comesOnce(workload: Resource): boolean {
  return workloadKindOf(workload)?.provisioning === 'once';
}

/** Pods that come again after the booking has expired must opt in. */
function consumes(workload: Resource): boolean {
  return (annotationOf(workload.object, CONSUME) ?? String(comesOnce(workload))) === 'true';
}

function consume({ workload, className, podSets }: Demand, request: string, outcome: Outcome): void {
  const marks = { [CONSUMED_REQUEST]: request, [CONSUMED_CLASS]: className };
  for (const { path } of podSets) {
    outcome.edit(workload, (object) => withValue(object, path, withAnnotations(mapAt(object, ...path), marks)));
  }
  if (comesOnce(workload) && className !== CHECK_CAPACITY) return;
  const when = className === CHECK_CAPACITY ? 'and this class adds no nodes' : 'even once the request has expired';
  const message = `Pods that carry ${CONSUMED_REQUEST} never trigger a scale-up by themselves, ${when}. To keep ordinary autoscaling, set ${CONSUME}: "false".`;
  outcome.report(RULES.neverScalesUp, workload, annotationPath(CONSUME), message);
}

/** Opting out does not change the request's name, so the marks of an earlier run would otherwise stay. */
function release({ workload, podSets }: Demand, request: string, outcome: Outcome): void {
  for (const { path } of podSets) {
    const template = mapAt(workload.object, ...path);
    if (annotationOf(template, CONSUMED_REQUEST) !== request) continue;
    outcome.edit(workload, (object) => withValue(object, path, withoutConsumption(template)));
  }
}
