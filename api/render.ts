import { asDocument, manifestTexts } from '../cli/output/manifests';
import { renderRequest } from '../cli/rendering';
import { checkedNames, checkedNamespace } from '../cli/rendering/request';
import { oneOf } from '../cli/system/errors';
import { runBlocking } from '../cli/system/task';
import { type Finding, hasErrors } from '../lib/engine/finding';
import type { KubeObject } from '../lib/kubernetes/object';
import { plainCopy } from './plain-copy';

/** The options of `precast render`. */
export interface RenderOptions {
  /** What relative paths start from. The default is the current folder. */
  readonly cwd?: string;
  /** The settings file. */
  readonly config?: string;
  /** Run only these functions. */
  readonly only?: readonly string[];
  /** Paths of objects that are in the cluster but not in git. */
  readonly context?: readonly string[];
  /** Paths of CRDs to validate against. */
  readonly schemas?: readonly string[];
  /** The previous revision: a folder, or a git revision. */
  readonly base?: string;
  /** For namespaced objects that have none. */
  readonly namespace?: string;
  /** Warnings fail. */
  readonly strict?: boolean;
  /** False reads a folder's files as they are, even if it has a kustomization. */
  readonly kustomize?: boolean;
}

const OPTIONS: readonly (keyof RenderOptions)[] = [
  'cwd',
  'config',
  'only',
  'context',
  'schemas',
  'base',
  'namespace',
  'strict',
  'kustomize',
];

/** After an error there are no objects at all, not an empty list that could be applied. */
export type RenderResult =
  | {
      readonly ok: true;
      /** In an order that `kubectl apply` can take. */
      readonly objects: readonly KubeObject[];
      /** What `precast render` prints. */
      readonly yaml: string;
      readonly findings: readonly Finding[];
    }
  | { readonly ok: false; readonly findings: readonly Finding[] };

/** Renders files and folders. A fault in them is a finding; only a wrong option throws. */
export function render(paths: string | readonly string[], options: RenderOptions = {}): RenderResult {
  for (const name of Object.keys(options)) oneOf('An option', name, OPTIONS);
  const { only = [], context = [], schemas = [], namespace } = options;
  const { findings, objects } = runBlocking(
    renderRequest({
      ...options,
      paths: [paths].flat(),
      only: checkedNames([only].flat()),
      context: [context].flat(),
      schemas: [schemas].flat(),
      namespace: checkedNamespace(namespace),
      isApplied: true,
    }),
  );
  if (hasErrors(findings)) return { ok: false, findings };
  const { texts, refusal } = manifestTexts(objects);
  if (refusal) return { ok: false, findings: [...findings, refusal] };
  const yaml = texts.map(asDocument).join('');
  return { ok: true, objects: objects.map(({ object }) => plainCopy(object)), yaml, findings };
}
