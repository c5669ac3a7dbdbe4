import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Request } from '../rendering';
import type { Collector } from './collector';

/** Calls `render` with the request for the previous revision, if one is asked for and can be read. */
export function withBaseRequest<T>(request: Request, into: Collector, render: (earlier: Request) => T): T | undefined {
  const { base, cwd = '.' } = request;
  if (base === undefined) return undefined;
  if (statSync(resolve(cwd, base), { throwIfNoEntry: false })) return render({ ...request, paths: [base] });
  into.report(INPUT_RULES.unreadable, `--base ${base} is not a folder.`);
  return undefined;
}
