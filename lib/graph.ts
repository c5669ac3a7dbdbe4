// Cycles and order among things that depend on each other. Nothing here recurses, however long a chain is.
import { firstIndexWhere, groupBy } from './collections';

/** The cycles that following `next` runs into. In each, a vertex leads to the one after it, and the last to the first. */
export function cyclesAmong<T>(vertices: Iterable<T>, next: (vertex: T) => T | undefined): T[][] {
  const seen = new Set<T>();
  return [...vertices].flatMap((start) => {
    const trail: T[] = [];
    let vertex: T | undefined = start;
    for (; vertex !== undefined && !seen.has(vertex); vertex = next(vertex)) {
      seen.add(vertex);
      trail.push(vertex);
    }
    const entry = vertex === undefined ? -1 : trail.indexOf(vertex);
    return entry < 0 ? [] : [trail.slice(entry)];
  });
}

export interface DependencyOrder<T> {
  /** In order, each with the length of its longest chain of dependencies. One on or behind a cycle is not here. */
  readonly depths: ReadonlyMap<T, number>;
  readonly cycles: readonly (readonly T[])[];
}

/** Always takes the earliest vertex whose dependencies are done. Every dependency must be among the vertices. */
export function dependencyOrder<T>(vertices: readonly T[], needs: (vertex: T) => readonly T[]): DependencyOrder<T> {
  const nodes = vertices.map((vertex, position) => ({ vertex, position, waitsFor: needs(vertex).length, depth: 0 }));
  const edges = nodes.flatMap((node) => needs(node.vertex).map((needed) => ({ needed, node })));
  const dependents = groupBy(edges, ({ needed }) => needed);
  const depths = new Map<T, number>();
  // The earliest is last.
  const ready = nodes.filter(({ waitsFor }) => waitsFor === 0).reverse();
  for (let done = ready.pop(); done; done = ready.pop()) {
    depths.set(done.vertex, done.depth);
    for (const { node } of dependents.get(done.vertex) ?? []) {
      node.depth = Math.max(node.depth, done.depth + 1);
      const isEarlier = (index: number): boolean => (ready[index]?.position ?? 0) < node.position;
      if (--node.waitsFor === 0) ready.splice(firstIndexWhere(ready.length, isEarlier), 0, node);
    }
  }
  const isStuck = (vertex: T): boolean => !depths.has(vertex);
  return { depths, cycles: cyclesAmong(vertices.filter(isStuck), (vertex) => needs(vertex).find(isStuck)) };
}
