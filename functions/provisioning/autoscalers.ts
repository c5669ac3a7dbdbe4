// Finds the Cluster Autoscaler's containers, whatever a chart or an operator has named them.
import type { FieldPath } from '../../lib/field-path';
import type { Lookup, Resource } from '../../lib/function';
import { type Json, listAt, mapAt, stringAt, valueAt } from '../../lib/json';
import { effectiveNamespace } from '../../lib/kubernetes/identity';
import { DEPLOYMENT } from '../../lib/kubernetes/kinds';
import { serviceAccount, type Subject } from './subject';

export const FLAG = '--enable-provisioning-requests';

const PROGRAM = 'cluster-autoscaler';
const POD_SPEC = ['spec', 'template', 'spec'];
const SHELL = /^(?:a|ba|da|z)?sh$/;
/** The autoscaler reads `_` in a flag's name as `-`. */
const FLAG_WORD = /^--enable[-_]provisioning[-_]requests(?:=(.*))?$/s;
/** What Go reads as true. */
const TRUE = /^(?:1|t|T|true|TRUE|True)$/;

export interface Autoscaler {
  readonly deployment: Resource;
  /** Of the container. */
  readonly path: FieldPath;
  readonly container: Json;
  /** A shell or the image's own command starts it, so there is no list to add a flag to. */
  readonly isIndirect: boolean;
}

const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function imageOf(container: Json): { readonly repository: string; readonly tag: string } {
  const [reference = ''] = (stringAt(container, 'image') ?? '').split('@');
  const colon = reference.lastIndexOf(':');
  if (colon <= reference.lastIndexOf('/')) return { repository: reference, tag: '' };
  return { repository: reference.slice(0, colon), tag: reference.slice(colon + 1) };
}

export function autoscalersIn(lookup: Lookup): Autoscaler[] {
  const found: Autoscaler[] = [];
  for (const deployment of lookup.list(DEPLOYMENT)) {
    listAt(mapAt(deployment.object, ...POD_SPEC).containers).forEach((container, index) => {
      const program = stringAt(container, 'command', 0) ?? stringAt(container, 'args', 0) ?? '';
      const isIndirect = baseName(program) !== PROGRAM;
      if (isIndirect && !startsIndirectly(container)) return;
      found.push({ deployment, path: [...POD_SPEC, 'containers', index], container, isIndirect });
    });
  }
  return found;
}

function startsIndirectly(container: Json): boolean {
  if (!stringAt(container, 'image')?.includes(PROGRAM) || baseName(imageOf(container).repository) !== PROGRAM) {
    return false;
  }
  const program = stringAt(container, 'command', 0);
  if (program === undefined || SHELL.test(baseName(program))) return true;
  return wordsOf({ container, isIndirect: true }).some((word) => baseName(word) === PROGRAM);
}

/** The command line. A shell's script is split at spaces, quotes and separators, which is enough to find a flag. */
function wordsOf({ container, isIndirect }: Pick<Autoscaler, 'container' | 'isIndirect'>): string[] {
  const words = [...listAt(container, 'command'), ...listAt(container, 'args')].map((word) => stringAt(word) ?? '');
  return isIndirect ? words.flatMap((word) => word.replace(/["']/g, '').split(/[\s;&|\\]+/)) : words;
}

/** Undefined for any other word. */
export function flagValue(word: Json | undefined): boolean | undefined {
  const match = FLAG_WORD.exec(stringAt(word) ?? '');
  return match ? TRUE.test(match[1] ?? 'true') : undefined;
}

/** Of several, the last counts. */
export function hasFlag(autoscaler: Autoscaler): boolean {
  return (
    wordsOf(autoscaler)
      .map(flagValue)
      .findLast((value) => value !== undefined) ?? false
  );
}

export function servesAnotherCluster(autoscaler: Autoscaler): boolean {
  return wordsOf(autoscaler).some((word) => /^--kubeconfig(?:$|=.)/.test(word));
}

export function accountOf({ deployment }: Autoscaler): Subject {
  const spec = valueAt(deployment.object, ...POD_SPEC);
  const name = stringAt(spec, 'serviceAccountName') || stringAt(spec, 'serviceAccount') || 'default';
  return serviceAccount(effectiveNamespace(deployment), name);
}
