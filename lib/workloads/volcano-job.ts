// Follows Volcano v1.15.1, pkg/webhooks/admission/jobs/mutate/mutate_job.go.
import { listAt, stringAt } from '../json';
import { VOLCANO_JOB } from '../kubernetes/kinds';
import { EACH, podSet, type WorkloadKind } from './descriptor';

const TASKS = ['spec', 'tasks'];

export const volcanoJob: WorkloadKind = {
  ...VOLCANO_JOB,
  templates: [[...TASKS, EACH, 'template']],
  podSets: (object, countAt) =>
    listAt(object, ...TASKS).map((task, index) => {
      const count = countAt([...TASKS, index, 'replicas'], 0);
      const pods = podSet(object, stringAt(task, 'name') ?? String(index), [...TASKS, index, 'template'], count);
      return { ...pods, needed: countAt([...TASKS, index, 'minAvailable'], count) };
    }),
};
