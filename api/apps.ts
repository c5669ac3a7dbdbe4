import type { AppSummary } from '../cli/apps/model/summary';
import { oneOf } from '../cli/system/errors';
import { runBlocking } from '../cli/system/task';
import { type Finding, hasErrors } from '../lib/engine/finding';
import { lazy } from '../lib/lazy';
import type { RenderOptions } from './render';

const listings = lazy(() => require('../cli/apps/listing') as typeof import('../cli/apps/listing'));

const OPTIONS = ['cwd', 'config', 'context', 'app', 'cluster', 'fetch'] as const;

/** The options of `precast apps`. */
export type AppsOptions = Pick<RenderOptions, (typeof OPTIONS)[number]>;

export interface AppsResult {
  /** False after an error, which may have kept apps from being found. */
  readonly ok: boolean;
  readonly apps: readonly AppSummary[];
  readonly findings: readonly Finding[];
}

/** Lists the apps of a repository. A fault in its files is a finding; only a wrong option throws. */
export function apps(path = '.', options: AppsOptions = {}): AppsResult {
  for (const name of Object.keys(options)) oneOf('An option', name, OPTIONS);
  const { context = [], app = [], cluster = [] } = options;
  const request = {
    ...options,
    paths: [path],
    context: [context].flat(),
    app: [app].flat(),
    cluster: [cluster].flat(),
  };
  const listing = runBlocking(listings().listApps(request));
  return {
    ok: !hasErrors(listing.findings),
    apps: listing.apps.map(({ summary }) => summary),
    findings: listing.findings,
  };
}
