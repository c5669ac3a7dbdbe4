// Follows Kubernetes 1.34, pkg/apis/core/validation/validation.go.
import { isMap, type Json, type JsonMap, mapAt, own, stringAt } from '../../../../lib/json';
import { annotationOf } from '../../../../lib/kubernetes/object';
import { secretData } from '../../../../lib/schema/stored-form';
import { listInWords } from '../../../../lib/text';
import { entries, fields, refuse, under } from '../checks/combinators';
import type { Check, Cursor } from '../checks/cursor';
import { byteSize } from '../checks/metadata';
import { CONFIG } from '../checks/rules';
import { dataKey } from '../checks/values';

const MOST_BYTES = 1024 * 1024;
const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name';

/** For each type of Secret, its needs: each is met by any one of its keys. */
const NEEDED_KEYS: Readonly<Record<string, readonly (readonly string[])[]>> = {
  'kubernetes.io/basic-auth': [['username', 'password']],
  'kubernetes.io/dockercfg': [['.dockercfg']],
  'kubernetes.io/dockerconfigjson': [['.dockerconfigjson']],
  'kubernetes.io/ssh-auth': [['ssh-privatekey']],
  'kubernetes.io/tls': [['tls.crt'], ['tls.key']],
};

const keys = entries(dataKey);

function checkSize(size: number, at: Cursor): void {
  if (size > MOST_BYTES) at.report(`The data has ${size} bytes; the limit is ${MOST_BYTES} (1 MiB).`, 'data');
}

function decodedSize(data: Json | undefined): number {
  return Object.values(mapAt(data)).reduce<number>(
    (size, value) => size + Buffer.byteLength(stringAt(value) ?? '', 'base64'),
    0,
  );
}

export const configMap = under(
  CONFIG.data,
  fields({ data: keys, binaryData: keys }, ({ data, binaryData }, at) => {
    checkSize(byteSize(data, false) + decodedSize(binaryData), at);
    for (const key in mapAt(binaryData)) {
      if (own(mapAt(data), key) !== undefined) {
        at.report(`The key "${key}" is in both data and binaryData.`, 'binaryData', key);
      }
    }
  }),
);

function isJsonMap(base64: Json | undefined): boolean {
  try {
    return isMap(JSON.parse(Buffer.from(stringAt(base64) ?? '', 'base64').toString()) ?? {});
  } catch {
    return false;
  }
}

const dataSuitsType: Check<JsonMap> = (object, at) => {
  const data = secretData(object);
  const type = stringAt(object.type) ?? '';
  checkSize(decodedSize(data), at);
  for (const choices of own(NEEDED_KEYS, type) ?? []) {
    const key = choices.find((each) => data[each] !== undefined && (data[each] !== '' || each !== 'ssh-privatekey'));
    if (key === undefined) {
      at.report(`A Secret of the type ${type} needs the key ${listInWords(choices, 'or')}.`, 'data');
    } else if (key.startsWith('.docker') && !isJsonMap(data[key])) {
      at.report(`The value of ${key} must be a JSON object.`, 'data', key);
    }
  }
};

export const secret = under(
  CONFIG.data,
  fields(
    { data: keys, stringData: keys },
    dataSuitsType,
    refuse(
      (object) => object.type === 'kubernetes.io/service-account-token' && !annotationOf(object, ACCOUNT_ANNOTATION),
      `A service account token needs the annotation ${ACCOUNT_ANNOTATION}.`,
      'metadata',
      'annotations',
    ),
  ),
);
