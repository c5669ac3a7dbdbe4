import { type Diagnostic, hasErrors } from '../../lib/engine/diagnostic';
import type { KubeObject } from '../../lib/kubernetes/object';
import { asDocument, manifestTexts } from '../output/manifests';
import { checkedNames } from '../command-line/path-options';
import { renderRequest } from '../rendering';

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

/** After an error there are no objects at all, not an empty list that could be applied. */
export type RenderResult =
  | {
      readonly ok: true;
      /** In an order that `kubectl apply` can take. They may share parts, so copy one before you change it. */
      readonly objects: readonly KubeObject[];
      /** What `precast render` prints. */
      readonly yaml: string;
      readonly findings: readonly Diagnostic[];
    }
  | { readonly ok: false; readonly findings: readonly Diagnostic[] };

/** Renders files and folders. A fault in them is a finding; only a wrong option throws. */
export function render(paths: string | readonly string[], options: RenderOptions = {}): RenderResult {
  const { diagnostics, objects } = renderRequest({
    ...options,
    paths: [paths].flat(),
    only: checkedNames(options.only),
  });
  if (hasErrors(diagnostics)) return { ok: false, findings: diagnostics };
  const { texts, refusal } = manifestTexts(objects);
  if (refusal) return { ok: false, findings: [...diagnostics, refusal] };
  const yaml = texts.map(asDocument).join('');
  return { ok: true, objects: objects.map(({ object }) => object), yaml, findings: diagnostics };
}
