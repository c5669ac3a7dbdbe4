// Loads the bundle, and the libraries that it asks for, each with V8's code cache. Compiling afresh would be half the
// cost of a small run.
//
// A cache fits one release of Node. The build leaves those for its own, and any other release keeps its own beside them,
// where the folder can be written to. Whoever can change a cache there could change the code as well, which does not
// hold for a temporary or a cache folder. Node's own compile cache has only the top level, and saves a third as much time.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { entryFor } from '../lib/collections';
import { tuneV8 } from './v8-flags';

export const BUNDLE = 'bundle.js';

/** A cache has only the functions that have run, and the first run may be `--help`. So this many runs add to it. */
const LEARNING_RUNS = 5;

/** A cache file is a checksum, the number of runs that it has learnt from, and V8's data. */
const RUNS_AT = 20;
const DATA_AT = 24;

type Bundle = typeof import('./main');
type Load = (id: string) => unknown;
type Factory = (exports: unknown, load: Load, module: { exports: unknown }) => void;

interface LoadedFile {
  readonly exports: unknown;
  /** Keeps what this run has compiled for the next, if it can. */
  learn(): void;
  /** Writes the cache that is shipped. */
  ship(): void;
}

export interface LoadedBundle {
  readonly bundle: Bundle;
  /** As the bundle's `require`. */
  readonly load: Load;
  /** Those that have been loaded so far. */
  readonly files: ReadonlyMap<string, LoadedFile>;
}

export function loadBundle(folder: string): LoadedBundle {
  // First, since a cache is tied to the flags.
  tuneV8();
  const files = new Map<string, LoadedFile>();
  const load: Load = (id) =>
    id.startsWith('./') ? entryFor(files, id, () => loadFile(join(folder, id), load)).exports : require(id);
  return { bundle: load(`./${BUNDLE}`) as Bundle, load, files };
}

function loadFile(filename: string, load: Load): LoadedFile {
  const source = readFileSync(filename);
  const stem = filename.slice(0, -'.js'.length);
  const [built, own] = [`${stem}.cache`, `${stem}.${cachedDataVersionTag()}.cache`];
  const cache = readCache(own, source) ?? readCache(built, source);
  // The build leaves only ASCII, which is read faster, and takes half the memory.
  const text = `(function (exports, require, module) {${source.toString('latin1')}\n})`;
  const script = new Script(text, { filename, cachedData: cache?.subarray(DATA_AT) });
  const runs = cache && !script.cachedDataRejected ? cache.readUInt32LE(RUNS_AT) : 0;
  const loaded = { exports: {} };
  (script.runInThisContext() as Factory)(loaded.exports, load, loaded);
  return {
    exports: loaded.exports,
    learn() {
      if (runs < LEARNING_RUNS) tryToWrite(own, () => cacheOf(script, source, runs + 1));
    },
    ship: () => writeFileSync(built, cacheOf(script, source, LEARNING_RUNS)),
  };
}

/** V8 compares only the length of the source, and crashes on damaged data. */
function readCache(file: string, source: Buffer): Buffer | undefined {
  // Most runs have no cache of their own, and to ask is cheaper than to throw.
  if (!existsSync(file)) return undefined;
  try {
    const cache = readFileSync(file);
    return checksumOf(cache, source).equals(cache.subarray(0, RUNS_AT)) ? cache : undefined;
  } catch {
    return undefined;
  }
}

function cacheOf(script: Script, source: Buffer, runs: number): Buffer {
  const cache = Buffer.concat([Buffer.alloc(DATA_AT), script.createCachedData()]);
  cache.writeUInt32LE(runs, RUNS_AT);
  checksumOf(cache, source).copy(cache);
  return cache;
}

/** It covers the build of Node too, since V8 does not tell its own patched versions apart. */
function checksumOf(cache: Buffer, source: Buffer): Buffer {
  const node = [process.version, process.versions.v8, process.platform, process.arch].join();
  return createHash('sha1').update(node).update(source).update(cache.subarray(RUNS_AT)).digest();
}

/** Other runs may be reading the file. A failure costs only time. */
function tryToWrite(file: string, content: () => Buffer): void {
  const aside = `${file}.${process.pid}`;
  try {
    // Before the content is made, so that a read-only install pays nothing.
    writeFileSync(aside, '', { flag: 'wx' });
  } catch {
    return;
  }
  try {
    writeFileSync(aside, content());
    renameSync(aside, file);
  } catch {
    rmSync(aside, { force: true });
  }
}
