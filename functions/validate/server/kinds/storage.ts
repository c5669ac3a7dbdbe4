import { isMap, type JsonMap, mapAt } from '../../../../lib/json';
import { qualifiedNameFault } from '../../../../lib/kubernetes/names';
import { STORAGE } from '../../rules';
import { distinct, each, evenIfEmpty, fields, having, isSet, oneOf, refuse, required, text, under } from '../checks';
import type { Check } from '../place';
import { nodeSelector } from '../pod/scheduling';
import { amountOf, dnsSubdomain, labelKey, labelSelector, withoutBacksteps } from '../values';

const accessModes = required(
  each(oneOf('ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod'), (modes, at) => {
    if (modes.includes('ReadWriteOncePod') && new Set(modes).size > 1) {
      at.report('ReadWriteOncePod cannot be combined with another mode.');
    }
  }),
);

const size = fields({
  storage: required((value, at) => {
    if ((amountOf(value) ?? 1n) <= 0n) at.report('The amount of storage must be above zero.');
  }),
});

const volumeMode = evenIfEmpty(oneOf('Filesystem', 'Block'));

const dataSource = fields(
  { apiGroup: dnsSubdomain, kind: required(), name: required() },
  refuse(
    ({ apiGroup, kind }) => !isSet(apiGroup) && isSet(kind) && kind !== 'PersistentVolumeClaim',
    'Without an apiGroup, the kind must be PersistentVolumeClaim.',
    'kind',
  ),
);

export const claimSpec = fields({
  accessModes,
  resources: required(fields({ requests: required(size) })),
  selector: labelSelector,
  storageClassName: dnsSubdomain,
  volumeAttributesClassName: dnsSubdomain,
  volumeMode,
  // The server drops a dataSource that it does not know, where it refuses such a dataSourceRef.
  dataSourceRef: dataSource,
});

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
    capacity: required(size),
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
