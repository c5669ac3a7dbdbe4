interface Vertex {
  readonly id: string;
  readonly dependencies: readonly string[];
}

export interface Ordered<T> {
  readonly order: readonly T[];
  /** One of the cycles, if some vertices could not be ordered. Each depends on the next, and the last on the first. */
  readonly cycle: readonly T[];
}

/** Always takes the earliest vertex whose dependencies are done. A dependency that is not a vertex is ignored. */
export function dependencyOrder<T extends Vertex>(vertices: readonly T[]): Ordered<T> {
  const waiting = new Map(vertices.map((vertex) => [vertex.id, vertex]));
  const blocker = (vertex: T): T | undefined => waiting.get(vertex.dependencies.find((id) => waiting.has(id)) ?? '');
  const earliestReady = (): T | undefined => {
    for (const vertex of waiting.values()) if (!blocker(vertex)) return vertex;
    return undefined;
  };
  const order: T[] = [];
  for (let ready = earliestReady(); ready; ready = earliestReady()) {
    order.push(ready);
    waiting.delete(ready.id);
  }
  const trail: T[] = [];
  let [next] = waiting.values();
  for (; next && !trail.includes(next); next = blocker(next)) trail.push(next);
  return { order, cycle: next ? trail.slice(trail.indexOf(next)) : [] };
}
