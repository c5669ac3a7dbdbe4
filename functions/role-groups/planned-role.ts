import type { Runtime } from './pods/runtimes';
import type { Role } from './role';
import type { RenderedPod } from './templates/rendering';

/** A role with all that its pods are made from, whichever group of a set they belong to. */
export interface PlannedRole {
  readonly role: Role;
  /** One pod template, or a leader's and a worker's: rendered and patched, with nothing injected yet. */
  readonly pods: readonly RenderedPod[];
  readonly runtimes: readonly Runtime[];
}
