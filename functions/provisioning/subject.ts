import type { JsonMap } from '../../lib/json';
import { RBAC_GROUP } from '../../lib/kubernetes/kinds';

/** Whom an RBAC binding names. Only a ServiceAccount has a namespace; for the others it is empty. */
export interface Subject {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

const ACCOUNT = 'ServiceAccount';

export function serviceAccount(namespace: string, name: string): Subject {
  return { kind: ACCOUNT, namespace, name };
}

export function parseSubject(text: string): Subject | undefined {
  const [, namespace, account] = /^ServiceAccount:([^/:\s]+)\/([^/:\s]+)$/.exec(text) ?? [];
  if (namespace && account) return serviceAccount(namespace, account);
  const [, kind, name] = /^(User|Group):(\S.*)$/.exec(text) ?? [];
  return kind && name ? { kind, namespace: '', name } : undefined;
}

export function parseSubjects(texts: readonly string[] = []): Subject[] {
  return texts.flatMap((text) => parseSubject(text) ?? []);
}

/** As in the settings. An account that is written as the user it signs in as is spelt as the account. */
export function spell({ kind, namespace, name }: Subject): string {
  const account = kind === 'User' ? /^system:serviceaccount:([^:]+):([^:]+)$/.exec(name) : null;
  if (account) return `${ACCOUNT}:${account.slice(1).join('/')}`;
  return kind === ACCOUNT ? `${kind}:${namespace}/${name}` : `${kind}:${name}`;
}

export function bindingSubject({ kind, namespace, name }: Subject): JsonMap {
  return kind === ACCOUNT ? { kind, name, namespace } : { apiGroup: RBAC_GROUP, kind, name };
}
