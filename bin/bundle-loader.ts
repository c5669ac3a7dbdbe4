// Loads the bundle with V8's code cache. Compiling it afresh would be half the cost of a small run.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

export const BUNDLE = 'bundle.js';
export const CODE_CACHE = 'bundle.cache';

type Bundle = typeof import('./main');
type Factory = (module: { exports: unknown }, load: NodeJS.Require) => void;

/** V8 checks the cache itself, and ignores one that another version of Node made. */
export function loadBundle(folder: string): { readonly bundle: Bundle; readonly script: Script } {
  const filename = join(folder, BUNDLE);
  const cache = join(folder, CODE_CACHE);
  const source = `(function (module, require) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  const loaded = { exports: {} };
  (script.runInThisContext() as Factory)(loaded, require);
  return { bundle: loaded.exports as Bundle, script };
}
