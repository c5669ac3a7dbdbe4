// The objects of a fleet differ in names and images, and repeat most of the rest. A key or a block that has been read
// is recognised by its text, and a block's value is shared, as an alias would share it.
import type { Json } from '../json';
import { noteRecurring } from '../recurring';
import { interned } from '../text';
import { COLON, NEWLINE } from './line-cursor';

const LONGEST_KNOWN_KEY = 64;
const KEY_SLOTS = 2048;
const MOST_BLOCKS = 4096;
const LONGEST_BLOCK = 4096;

/** The lines under a key, from the line break after it. */
interface Block {
  readonly text: string;
  /** Of the key. What the block means can depend on it. */
  readonly column: number;
  readonly value: Json | undefined;
}

/** Looking for a block costs a part of reading it, so only those under these keys are looked for. */
export const OFTEN_REPEATED: ReadonlySet<Json> = new Set(
  `affinity annotations env envFrom leaderWorkerSet lifecycle livenessProbe ports readinessProbe resources roleTemplates
  securityContext selector startupProbe tolerations volumeMounts volumes`
    .split(/\s+/)
    .map(interned),
);

/** By key. The next block under it is most likely the same, which spares the search for its end. */
const latestBlocks = new Map<Json, Block>();
const blocks = new Map<string, Block>();
/** By the column of a key: the line break before the next key. Its list need not be indented. */
const blockEnds: RegExp[] = [];
/** By `slotAt`. */
const keys = new Array<string>(KEY_SLOTS).fill('');

/** A hash of the text up to the next colon. */
function slotAt(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + LONGEST_KNOWN_KEY; at++) {
    const code = text.charCodeAt(at);
    if (code === COLON || code === NEWLINE) break;
    hash = (hash * 31 + code) % KEY_SLOTS;
  }
  return hash;
}

/** A key without quotes that stands here, if a colon follows it. Empty if none that was read before does. */
export function keyAt(text: string, start: number): string {
  const key = keys[slotAt(text, start)] ?? '';
  return text.startsWith(key, start) ? key : '';
}

export function rememberKey(key: string): void {
  if (key.length < LONGEST_KNOWN_KEY) keys[slotAt(`${key}:`, 0)] = interned(key);
}

/** The block under a key, with its value if it has been read before. Undefined for a long one. */
export function blockAt(text: string, start: number, key: Json, column: number): Block | undefined {
  const latest = latestBlocks.get(key);
  const isLatest = latest?.column === column && text.slice(start, start + latest.text.length) === latest.text;
  const end = (blockEnds[column] ??= new RegExp(`\\n(?! {${column}}-[ \\n]) {0,${column}}[^ \\n#]|\\n$`, 'g'));
  // No block ends before its last line break.
  end.lastIndex = isLatest ? start + latest.text.length - 1 : start;
  const length = (end.exec(text)?.index ?? Infinity) + 1 - start;
  if (length > LONGEST_BLOCK) return undefined;
  const written = text.slice(start, start + length);
  const known = isLatest && length === latest.text.length ? latest : blocks.get(written);
  if (known?.value === undefined || known.column !== column) return { text: written, column, value: undefined };
  if (known !== latest) {
    latestBlocks.set(key, known);
    noteRecurring(known.value);
  }
  return known;
}

export function rememberBlock({ text, column }: Block, value: Json): void {
  if (blocks.size >= MOST_BLOCKS) blocks.clear();
  blocks.set(text, { text, column, value });
}
