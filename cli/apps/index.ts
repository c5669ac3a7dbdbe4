// A PATH is read either flat or as apps. docs/guides/repositories.md says when, and what follows.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Finding, findingOf, inStableOrder } from '../../lib/engine/finding';
import { underPolicy } from '../../lib/engine/reporter';
import { APP_RULES } from '../../lib/engine/rules';
import { stringAt } from '../../lib/json';
import { lazy } from '../../lib/lazy';
import { renderRequest } from '../rendering';
import type { Rendering } from '../rendering/request';
import { valuesIn } from '../sources/build/authors';
import type { Task } from '../system/task';
import { type AppsRequest, readsAsApps, repositoryOf } from './location';
import { definesApps } from './model/kinds';
import { canonicalUrl } from './model/repository';
import type { RepositoryRendering } from './result';

const repositories = lazy(() => require('./rendering') as typeof import('./rendering'));

export function* renderPaths(request: AppsRequest): Task<RepositoryRendering> {
  if (readsAsApps(request)) return yield* repositories().renderRepository(request);
  const rendering = yield* renderRequest(request);
  const found = request.isApplied ? [] : notesOnApps(rendering, request);
  const notes = rendering.plan ? underPolicy(found, rendering.plan) : found;
  return notes.length === 0 ? rendering : { ...rendering, findings: inStableOrder(rendering.findings.concat(notes)) };
}

function notesOnApps({ input }: Rendering, request: AppsRequest): Finding[] {
  const definitions = input?.manifests.filter(({ object, role }) => role === undefined && definesApps(object)) ?? [];
  if (definitions.length === 0 || request.paths.includes('-')) return [];
  const { root, options } = repositoryOf(request);
  const remotes = options.checkout.remotes.map(canonicalUrl);
  const isHere = (key: string | number | undefined, text = ''): boolean =>
    key === 'repoURL'
      ? remotes.includes(canonicalUrl(text))
      : (key === 'path' || key === 'chart') && /\w\/|\/\w|^\w+$/.test(text) && existsSync(join(root, text));
  const own = definitions.find(({ object }) =>
    valuesIn(object).some(([path, value]) => isHere(path.at(-1), stringAt(value))),
  );
  const message =
    'This deploys a part of this repository, whose files are read here as they are. Pass --apps to judge each app and each cluster as they are deployed.';
  return own ? [findingOf(APP_RULES.readFlat, message, own, ['kind'])] : [];
}
