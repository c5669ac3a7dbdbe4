// What Kueue's webhooks ask of the labels and annotations of a workload.
// Follows Kueue v0.20.0-devel, pkg/controller/jobframework/validation.go.
import { own, stringAt, valueAt } from '../../../lib/json';
import { dnsSubdomainFault } from '../../../lib/kubernetes/names';
import { annotationOf } from '../../../lib/kubernetes/object';
import { MAX_EXEC_TIME, MIN_PARALLELISM, POD_GROUP_COUNT, POD_GROUP_NAME, QUEUE_NAME } from '../../../lib/kueue/keys';
import { podGroupOf, wholeNumber, type Workload } from '../../../lib/kueue/workloads';
import { plural } from '../../../lib/text';
import type { MetadataCheck } from '../../../lib/workloads/descriptor';
import type { Report } from './judgement';
import { KUEUE_RULES as RULES } from './rules';
import { checkTopologyRequests } from './topology-requests';

const CHECKS: Readonly<Record<MetadataCheck, (workload: Workload, report: Report) => void>> = {
  maxExecTime: checkMaxExecTime,
  topology: checkTopologyRequests,
  minParallelism: checkMinParallelism,
  podGroup: checkPodGroup,
};

export function checkWorkloadMetadata(workload: Workload, report: Report): void {
  const queue = stringAt(workload.labels, QUEUE_NAME);
  const fault = queue === undefined ? undefined : dnsSubdomainFault(queue);
  if (fault) {
    report(RULES.workloadMetadata, [...workload.labelsPath, QUEUE_NAME], `The queue name "${queue ?? ''}" ${fault}.`);
  }
  for (const name of workload.integration.checks) own(CHECKS, name)?.(workload, report);
}

function checkMaxExecTime({ labels, labelsPath }: Workload, report: Report): void {
  const seconds = stringAt(labels, MAX_EXEC_TIME);
  if (seconds === undefined || (wholeNumber(seconds) ?? 0) > 0) return;
  const message = `"${seconds}" must be a whole number of seconds above 0, such as "3600".`;
  report(RULES.workloadMetadata, [...labelsPath, MAX_EXEC_TIME], message);
}

function checkMinParallelism({ resource, integration, podSets: [pods] }: Workload, report: Report): void {
  const { root = [] } = integration;
  const written = annotationOf(valueAt(resource.object, ...root), MIN_PARALLELISM);
  if (written === undefined || !pods || pods.needed < pods.count) return;
  const fix = pods.count > 1 ? `Use a whole number from 1 to ${pods.count - 1}` : 'Remove it';
  const message = `"${written}" must be at least 1, and below the ${plural(pods.count, 'pod')} that the Job runs at once. ${fix}.`;
  report(RULES.workloadMetadata, [...root, 'metadata', 'annotations', MIN_PARALLELISM], message);
}

function checkPodGroup(workload: Workload, report: Report): void {
  const name = podGroupOf(workload);
  const count = annotationOf(workload.resource.object, POD_GROUP_COUNT);
  const namePath = ['metadata', 'labels', POD_GROUP_NAME];
  const countPath = ['metadata', 'annotations', POD_GROUP_COUNT];
  if ((name === undefined) !== (count === undefined)) {
    const message = `A pod of a group needs both the label ${POD_GROUP_NAME} and the annotation ${POD_GROUP_COUNT}.`;
    report(RULES.workloadMetadata, name === undefined ? namePath : countPath, message);
  } else if (count !== undefined && (wholeNumber(count) ?? 0) < 1) {
    report(RULES.workloadMetadata, countPath, `"${count}" must be a whole number of pods above 0.`);
  }
  const fault = name === undefined ? undefined : dnsSubdomainFault(name);
  if (fault) report(RULES.workloadMetadata, namePath, `The pod group name "${name ?? ''}" ${fault}.`);
}
