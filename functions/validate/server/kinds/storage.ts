// Follows Kubernetes 1.34, pkg/apis/{core,storage}/validation/validation.go.
import { isMap, type JsonMap, mapAt } from '../../../../lib/json';
import { qualifiedNameFault } from '../../../../lib/kubernetes/names';
import {
  distinct,
  each,
  evenIfEmpty,
  fields,
  having,
  oneOf,
  refuse,
  required,
  text,
  under,
} from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { STORAGE } from '../checks/rules';
import { dnsSubdomain, labelKey, withoutBacksteps } from '../checks/values';
import { nodeSelector } from '../pod/scheduling';
import { accessModes, claimSpec, storageSize, volumeMode } from '../pod/volumes';

export const persistentVolumeClaim = under(STORAGE.spec, fields({ spec: required(claimSpec) }));

const NOT_SOURCES = ['capacity', 'claimRef', 'nodeAffinity'];

const oneSource: Check<JsonMap> = (spec, at) => {
  const count = Object.keys(spec).filter((key) => isMap(spec[key]) && !NOT_SOURCES.includes(key)).length;
  if (count !== 1) at.report(`A PersistentVolume needs exactly one source, such as csi or nfs, but has ${count}.`);
};

const directory = fields({ path: required(withoutBacksteps) });

const volumeSpec = fields(
  {
    accessModes,
    capacity: required(storageSize),
    persistentVolumeReclaimPolicy: oneOf('Retain', 'Delete', 'Recycle'),
    storageClassName: dnsSubdomain,
    volumeMode,
    nodeAffinity: fields({ required: required(nodeSelector) }),
    csi: having('driver', 'volumeHandle'),
    hostPath: directory,
    local: directory,
    nfs: having('server', 'path'),
  },
  oneSource,
  refuse((spec) => isMap(spec.local) && !spec.nodeAffinity, 'A local volume needs a nodeAffinity.', 'nodeAffinity'),
);

export const persistentVolume = under(STORAGE.spec, fields({ spec: required(volumeSpec) }));

const provisioner = required(text('provisioner', (name) => qualifiedNameFault(name.toLowerCase())));

export const storageClass = under(
  STORAGE.spec,
  fields({
    provisioner,
    reclaimPolicy: oneOf('Delete', 'Retain'),
    volumeBindingMode: evenIfEmpty(oneOf('Immediate', 'WaitForFirstConsumer')),
    allowedTopologies: each(
      fields({
        matchLabelExpressions: required(each(fields({ key: required(labelKey), values: required() }), distinct('key'))),
      }),
    ),
  }),
);

export const volumeAttributesClass = under(
  STORAGE.spec,
  fields(
    { driverName: provisioner },
    refuse(
      ({ parameters }) => Object.keys(mapAt(parameters)).length === 0,
      'At least one parameter is required.',
      'parameters',
    ),
  ),
);
