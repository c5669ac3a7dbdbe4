/** Defers work, usually a `require`, until it is first needed. Start-up is most of the cost of a small run. */
export function lazy<T>(load: () => T): () => T {
  let loaded: { readonly value: T } | undefined;
  return () => (loaded ??= { value: load() }).value;
}
