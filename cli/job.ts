// What a command asks for, and what it gets back.
import type { Choices } from '../functions/plan';
import type { Entry } from '../lib/engine/assemble';
import type { Diagnostic } from '../lib/engine/diagnostic';
import type { Plan, Run } from '../lib/engine/engine';
import type { WorkspaceOptions } from './input/workspace';

export interface Request extends Choices, WorkspaceOptions {
  /** Files, folders, or `-` for stdin. */
  readonly paths: readonly string[];
  /** The settings file. */
  readonly config?: string;
  /** Paths of objects that exist in the cluster but not in git. */
  readonly context?: readonly string[];
  /** Paths of CRDs. They are context too, but are still rendered if they lie in `paths`. */
  readonly schemas?: readonly string[];
  /** The previous revision: a folder, or a git revision. */
  readonly base?: string;
  /** For namespaced objects that have none. */
  readonly namespace?: string;
  /** False reads the files of a folder as they are, even if it has a kustomization. */
  readonly kustomize?: boolean;
}

export interface Rendering {
  /** In a stable order. With an error among them, the objects must not be applied. */
  readonly diagnostics: readonly Diagnostic[];
  /** What is to be applied, in order. */
  readonly objects: readonly Entry[];
  /** Absent if the input or the settings could not be read. */
  readonly run?: Run;
  readonly plan?: Plan;
  /** The previous revision, rendered as far as it can be. Its findings are not among this one's. */
  readonly base?: Rendering;
}
