// Fleets repeat themselves, so what depends only on some data is worked out once. A recurring value is a map or a list
// that several objects share, since they were written alike or made from one template. Data is never changed in place,
// so what holds of it holds wherever it stands. Only these are remembered by identity: most values are seen once.
import { isList, type Json } from './json';

const recurring = new WeakSet<object>();

export function noteRecurring(value: Json): void {
  if (typeof value === 'object' && value !== null) recurring.add(value);
}

export function isRecurring(value: Json | undefined): boolean {
  return recurring.has(value as object);
}

/** The recurring values that have passed one test, which must depend on nothing but the value. */
export class Passed {
  private values: WeakSet<object> | undefined;

  has(value: Json): boolean {
    return this.values?.has(value as object) === true;
  }

  add(value: Json): void {
    if (isRecurring(value)) (this.values ??= new WeakSet()).add(value as object);
  }
}

/** `work` must depend on nothing but the value. */
export function onceIfRecurring<Result extends object>(
  work: (value: Json | undefined) => Result,
): (value: Json | undefined) => Result {
  const results = new WeakMap<object, Result>();
  return (value) => {
    const known = results.get(value as object);
    if (known) return known;
    const result = work(value);
    if (isRecurring(value)) results.set(value as object, result);
    return result;
  };
}

const [LIST, MAP, END] = [Symbol('list'), Symbol('map'), Symbol('end')];
/** Data that never repeats would fill the memory with its trie. */
const MOST_TRIE_NODES = 100_000;

interface TrieNode<Result> {
  children: Map<unknown, TrieNode<Result>> | undefined;
  result: Result | undefined;
}

/**
 * The arguments are the key, with the order of their keys, which messages follow. Whatever else `work` reads must stay
 * the same for as long as the result of this is kept. A trie finds it, since a text of the data takes longer to make.
 */
export function onceForEqual<Data extends readonly Json[], Result extends object | boolean>(
  work: (...data: Data) => Result,
): (...data: Data) => Result {
  type Node = TrieNode<Result>;
  const root: Node = { children: undefined, result: undefined };
  let size = 0;
  const step = (node: Node | undefined, token: unknown): Node | undefined => {
    const known = node?.children?.get(token);
    if (known || !node || size >= MOST_TRIE_NODES) return known;
    const child: Node = { children: undefined, result: undefined };
    (node.children ??= new Map()).set(token, child);
    size++;
    return child;
  };
  const descend = (from: Node | undefined, value: Json | undefined): Node | undefined => {
    if (typeof value !== 'object' || value === null || isRecurring(value)) return step(from, value);
    let node = step(from, isList(value) ? LIST : MAP);
    if (isList(value)) for (const element of value) node = descend(node, element);
    else for (const key in value) if (value[key] !== undefined) node = descend(step(node, key), value[key]);
    return step(node, END);
  };
  return (...data) => {
    const node = descend(root, data);
    return node ? (node.result ??= work(...data)) : work(...data);
  };
}
