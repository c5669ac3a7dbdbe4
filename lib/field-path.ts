/** The way from an object's root to one of its values: map keys and list indexes. */
export type FieldPath = readonly (string | number)[];

const PLAIN_KEY = /^[\w$-]+$/;

/** Spells a path as Kubernetes does: `spec.ports[0].name`, `metadata.labels[example.com/team]`. */
export function formatPath(path: FieldPath): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number' || !PLAIN_KEY.test(step)) return `[${step}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}

/** Whether a path is `start`, or leads through it. */
export function startsWith(path: FieldPath, start: FieldPath): boolean {
  return start.every((step, index) => step === path[index]);
}

/** Paths are never changed in place, so one that needs nothing added is shared. */
export function joinPaths(first: FieldPath, second: FieldPath): FieldPath {
  return first.length === 0 ? second : second.length === 0 ? first : [...first, ...second];
}
