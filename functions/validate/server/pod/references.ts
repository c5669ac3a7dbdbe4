// Rules that relate a pod's containers to each other, and to the rest of the pod.
// Follows Kubernetes 1.34, pkg/apis/core/validation/validation.go.
import {
  entriesOf,
  isList,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  numberAt,
  stringAt,
  valueAt,
} from '../../../../lib/json';
import { containersTotal, firstOf } from '../../../../lib/kubernetes/pod-requests';
import { amountOf } from '../../../../lib/kubernetes/quantity';
import { didYouMean } from '../../../../lib/text';
import { all, under } from '../checks/combinators';
import type { Check, Cursor } from '../checks/cursor';
import { POD } from '../checks/rules';

const DEFAULT_GRACE_SECONDS = 30;

/** Runs a check at each container of a pod, init containers included. */
export function forEachContainer(spec: JsonMap, at: Cursor, check: Check<JsonMap>): void {
  const atEach: Check<readonly Json[]> = (list) => {
    for (let index = 0; index < list.length; index++) {
      const container = list[index];
      if (isMap(container)) at.enter(index, container, check);
    }
  };
  if (isList(spec.containers)) at.enter('containers', spec.containers, atEach);
  if (isList(spec.initContainers)) at.enter('initContainers', spec.initContainers, atEach);
}

function namesIn(list: Json | undefined): string[] {
  return listAt(list).map((element) => stringAt(element, 'name') ?? '');
}

const distinctNames: Check<JsonMap> = (spec, at) => {
  if (listAt(spec.containers).length + listAt(spec.initContainers).length < 2) return;
  const seen = new Set<string>();
  forEachContainer(spec, at, ({ name }) => {
    if (typeof name !== 'string') return;
    if (seen.has(name)) at.report(`Duplicate container name "${name}"; each must be unique in the pod.`, 'name');
    seen.add(name);
  });
};

/** Each `name` in a list of a container must be among `known`, the names in the pod's field `home`. */
function resolve(
  container: JsonMap,
  at: Cursor,
  steps: readonly string[],
  known: { home: string; names: ReadonlySet<string> },
): void {
  listAt(container, ...steps).forEach((element, index) => {
    const name = stringAt(element, 'name');
    if (!name || known.names.has(name)) return;
    const message = `"${name}" is not among the pod's ${known.home}.${didYouMean(name, known.names)}`;
    at.report(message, ...steps, index, 'name');
  });
}

const mountsExist: Check<JsonMap> = (spec, at) => {
  let known: { home: string; names: Set<string> } | undefined;
  forEachContainer(spec, at, (container) => {
    if (container.volumeMounts === undefined && container.volumeDevices === undefined) return;
    known ??= { home: 'volumes', names: new Set(namesIn(spec.volumes)) };
    resolve(container, at, ['volumeMounts'], known);
    resolve(container, at, ['volumeDevices'], known);
    checkDevices(container, spec, at);
  });
};

function checkDevices({ volumeDevices, volumeMounts }: JsonMap, spec: JsonMap, at: Cursor): void {
  listAt(volumeDevices).forEach((device, index) => {
    const name = stringAt(device, 'name');
    const path = stringAt(device, 'devicePath');
    const volume = listAt(spec.volumes).find((each) => stringAt(each, 'name') === name);
    if (isMap(volume) && !volume.persistentVolumeClaim && !volume.ephemeral) {
      at.report('A block device needs a persistentVolumeClaim or ephemeral volume.', 'volumeDevices', index, 'name');
    }
    if (
      listAt(volumeMounts).some((mount) => stringAt(mount, 'name') === name || stringAt(mount, 'mountPath') === path)
    ) {
      at.report('A device may not share its volume or its path with an entry of volumeMounts.', 'volumeDevices', index);
    }
  });
}

const claimsExist: Check<JsonMap> = (spec, at) => {
  forEachContainer(spec, at, (container) => {
    if (valueAt(container.resources, 'claims') === undefined) return;
    resolve(container, at, ['resources', 'claims'], {
      home: 'resourceClaims',
      names: new Set(namesIn(spec.resourceClaims)),
    });
  });
};

const hostPorts: Check<JsonMap> = (spec, at) => {
  // The server fills in hostPort for a Pod, but not in a template.
  const isDefaulted = spec.hostNetwork === true && at.resource.kind === 'Pod';
  let taken: Set<string> | undefined;
  listAt(spec.containers).forEach((container, index) => {
    listAt(container, 'ports').forEach((port, position) => {
      const hostPort = numberAt(port, 'hostPort') || (isDefaulted ? numberAt(port, 'containerPort') : undefined);
      if (!hostPort) return;
      const key = `${stringAt(port, 'hostIP') ?? ''}:${hostPort}/${stringAt(port, 'protocol') ?? 'TCP'}`;
      const path = ['containers', index, 'ports', position, 'hostPort'];
      if (taken?.has(key)) at.report(`Duplicate hostPort ${hostPort}; a pod can take each only once.`, ...path);
      (taken ??= new Set()).add(key);
      if (spec.hostNetwork === true && hostPort !== numberAt(port, 'containerPort')) {
        at.report('With hostNetwork, hostPort must equal containerPort.', ...path);
      }
    });
  });
};

const sleepsFitGracePeriod: Check<JsonMap> = (spec, at) => {
  const grace = numberAt(spec.terminationGracePeriodSeconds) ?? DEFAULT_GRACE_SECONDS;
  forEachContainer(spec, at, ({ lifecycle }) => {
    if (lifecycle === undefined) return;
    for (const hook of ['postStart', 'preStop']) {
      if ((numberAt(lifecycle, hook, 'sleep', 'seconds') ?? -Infinity) <= grace) continue;
      const message = `A hook may not sleep longer than terminationGracePeriodSeconds, which is ${grace}.`;
      at.report(message, 'lifecycle', hook, 'sleep', 'seconds');
    }
  });
};

const resizesSuitRestartPolicy: Check<JsonMap> = (spec, at) => {
  if (spec.restartPolicy !== 'Never') return;
  forEachContainer(spec, at, ({ resizePolicy }) => {
    const index = listAt(resizePolicy).findIndex((policy) => stringAt(policy, 'restartPolicy') === 'RestartContainer');
    if (index >= 0) {
      at.report('A pod that never restarts cannot restart to resize.', 'resizePolicy', index, 'restartPolicy');
    }
  });
};

/** What a whole pod requests must cover its containers, and its limits must bound each of them. */
const containersFitPod: Check<JsonMap> = (spec, at) => {
  const { resources, containers } = spec;
  if (resources === undefined) return;
  const total = containersTotal(spec, (container) => firstOf([mapAt(container, 'resources', 'requests')]));
  for (const [name, request] of entriesOf(mapAt(resources, 'requests'))) {
    const sum = total.get(name) ?? 0n;
    if (sum > (amountOf(request) ?? sum)) {
      at.report(`The containers together request more ${name} than the pod.`, 'resources', 'requests', name);
    }
  }
  for (const [name, limit] of entriesOf(mapAt(resources, 'limits'))) {
    const limits = listAt(containers).map((each) => amountOf(valueAt(each, 'resources', 'limits', name)) ?? 0n);
    if (limits.some((amount) => amount > (amountOf(limit) ?? amount))) {
      at.report(`A container has a higher limit on ${name} than the pod.`, 'resources', 'limits', name);
    }
  }
};

export const containerRelations = all(
  under(POD.containers, resizesSuitRestartPolicy),
  under(POD.resources, containersFitPod),
  under(POD.containers, distinctNames),
  under(POD.resources, claimsExist),
  under(POD.ports, hostPorts),
  under(POD.mounts, mountsExist),
  under(POD.probes, sleepsFitGracePeriod),
);
