import type { Resource } from '../../lib/function';
import { kindKey } from '../../lib/kubernetes/object';
import { lazy } from '../../lib/lazy';

const crypto = lazy(() => require('node:crypto') as typeof import('node:crypto'));

/** The first line of each file that `render --out` writes. */
export const RENDERED_HEADER = '# Rendered by precast. Do not edit: the next render replaces or removes this file.\n';

/** No namespace can have these names. */
const CLUSTER_FOLDER = '_cluster';
const UNPLACED_FOLDER = '_no-namespace';
/** With its kind and a hash, a name must fit the 255 bytes that file systems allow. */
const LONGEST_PART = 100;

/**
 * `NAMESPACE/kind.group_name.yaml`. It depends on the object's identity alone, and no two identities share one,
 * even where the file system ignores case.
 */
export function fileNameOf(resource: Resource, clusterScoped: boolean): string {
  const namespace = resource.namespace === '' ? UNPLACED_FOLDER : safe(resource.namespace);
  const folder = clusterScoped ? CLUSTER_FOLDER : namespace;
  return `${folder}/${safe(kindKey(resource).toLowerCase())}_${safe(resource.name)}.yaml`;
}

function safe(text: string): string {
  const plain = text
    .toLowerCase()
    .replace(/^[^a-z0-9]|[^-a-z0-9.]/g, '-')
    .slice(0, LONGEST_PART);
  return plain === text ? text : `${plain}~${crypto().createHash('sha256').update(text).digest('hex').slice(0, 10)}`;
}
