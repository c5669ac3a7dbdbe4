import { own } from '../json';
import { catalogue } from './catalogue';
import { builtInType, type Schema } from './schema';

/** The schema of one of Kubernetes' own kinds, in a version that is served. Walk it with `builtIn: true`. */
export function builtInSchema(apiVersion: string, kind: string): Schema | undefined {
  const type = own(catalogue().kinds, `${apiVersion} ${kind}`);
  return type ? builtInType(type) : undefined;
}

export function podTemplateSchema(): Schema {
  return builtInType('io.k8s.api.core.v1.PodTemplateSpec');
}

export function metadataSchema(): Schema {
  return builtInType('io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta');
}

export interface BuiltInKind {
  readonly apiVersion: string;
  readonly kind: string;
  /** False for a version that Kubernetes has removed. */
  readonly served: boolean;
}

export function builtInKinds(): BuiltInKind[] {
  return Object.entries(catalogue().kinds).map(([key, type]) => {
    const [apiVersion = '', kind = ''] = key.split(' ');
    return { apiVersion, kind, served: type !== '' };
  });
}
