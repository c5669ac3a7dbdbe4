// Names in a pod template that meant something under the controller, and would not resolve now.
import { isList, isMap, type Json, listAt, stringAt } from '../../../lib/json';
import type { Field } from '../spec/field';
import type { Group } from '../spec/group';
import { serviceName, workloadName } from '../spec/names';
import { RULES } from '../spec/rules';
import { COMPONENT_INDEX } from './env';
import type { PlannedRole } from './injection';

const POD_DOMAIN = /(?<=[\w)}]\.)s-[a-z0-9-]+/g;
const INDEX_REFERENCE = new RegExp(`\\b${COMPONENT_INDEX}\\b`);

/** The strings in a value that contain `part`. */
function stringsWith(part: string, value: Json | undefined, found: string[] = []): string[] {
  if (typeof value === 'string' && value.includes(part)) found.push(value);
  else if (isList(value)) for (const element of value) stringsWith(part, element, found);
  else if (isMap(value)) for (const key in value) stringsWith(part, value[key], found);
  return found;
}

/** Where the text is written, unless a template put it together. */
function placeOf(text: string, { role, pods }: PlannedRole): Field {
  return role.workerPatch.find(text) ?? role.field.find(text) ?? pods[0]?.origin.find(text) ?? role.field;
}

export function checkHostNames(group: Group, roles: readonly PlannedRole[]): void {
  const withLeaders = roles.filter(({ role }) => role.kind === 'LeaderWorkerSet');
  if (withLeaders.length === 0) return;
  const workloads = new Map(withLeaders.map(({ role }) => [serviceName(group, role), workloadName(group, role)]));
  for (const planned of roles) {
    const { role, pods } = planned;
    const texts = stringsWith(
      '.s-',
      pods.map(({ template }) => template),
    );
    for (const domain of new Set(texts.flatMap((text) => text.match(POD_DOMAIN) ?? []))) {
      const name = workloads.get(domain);
      if (name === undefined) continue;
      const advice = `Under a LeaderWorkerSet, leader i is ${name}-i.${name} and its worker j is ${name}-i-j.${name}.`;
      const message = `no pod has a host name that ends in .${domain}. ${advice}`;
      role.report(RULES.hostName, placeOf(`.${domain}`, planned), message);
    }
  }
}

export function checkWorkerIndex(planned: PlannedRole): void {
  const { role, pods } = planned;
  const worker = role.isStandIn ? pods.find(({ part }) => part === 'worker') : undefined;
  for (const container of listAt(worker?.template, 'spec', 'containers')) {
    if (listAt(container, 'env').some((entry) => stringAt(entry, 'name') === COMPONENT_INDEX)) continue;
    if (!stringsWith(COMPONENT_INDEX, container).some((text) => INDEX_REFERENCE.test(text))) continue;
    const fault = `the worker container "${stringAt(container, 'name') ?? ''}" refers to ${COMPONENT_INDEX}, which only the controller can set`;
    const message = `${fault}. Use RBG_LWP_WORKER_INDEX, which counts workers from 1.`;
    role.report(RULES.unsupported, placeOf(COMPONENT_INDEX, planned), message);
  }
}
