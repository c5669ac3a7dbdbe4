// The options of every command that takes a PATH.
import { PIPELINE } from '../../functions/pipeline';
import { dnsLabelFault } from '../../lib/kubernetes/names';
import { type Arguments, type Command, oneOf, UsageError } from './command';
import { withProgress } from '../output/progress';
import type { Rendering, Request } from '../job';
import { renderRequest } from '../rendering';
import type { Terminal } from '../system/terminal';

export const PATH_OPTIONS: Command['options'] = {
  config: { value: 'FILE', help: 'The settings, in place of a Precast object in the input' },
  only: { value: 'NAME,...', repeats: true, help: 'Run only these functions' },
  context: { value: 'PATH', repeats: true, help: 'Objects that are in the cluster but not in git' },
  base: { value: 'REV|DIR', help: 'The previous revision, for rules on deletion and change' },
  schemas: { value: 'PATH', repeats: true, help: 'CRDs to validate against' },
  namespace: { value: 'NS', help: 'For namespaced objects that have none' },
  strict: { help: 'Warnings fail' },
  'no-kustomize': { help: "Read a folder's files as they are, even if it has a kustomization" },
};

/** Function names, or `all`. With none, the settings choose. Throws UsageError. */
export function checkedNames(words: readonly string[] = []): string[] | undefined {
  const names = [...PIPELINE.map(({ name }) => name), 'all'];
  return words.length === 0 ? undefined : words.map((word) => oneOf('A function', word.trim(), names));
}

/** Throws UsageError. */
export function checkedNamespace(namespace: string | undefined): string | undefined {
  const fault = namespace === undefined ? undefined : dnsLabelFault(namespace);
  if (fault) throw new UsageError(`--namespace ${fault}.`);
  return namespace;
}

/** Renders what the command line says, with progress on a terminal. `changes` go over it, `paths` included. */
export function renderArguments(args: Arguments, terminal: Terminal, changes: Partial<Request> = {}): Rendering {
  const request = { ...requestOf(args), stdin: () => terminal.stdin(), ...changes };
  if (request.paths.length === 0) throw new UsageError('Give a PATH: a file, a folder, or - for stdin.');
  const { paths, context = [], schemas = [] } = request;
  if ([paths, context, schemas].filter((list) => list.includes('-')).length > 1) {
    throw new UsageError('stdin can be read only once. Give a file in place of one "-".');
  }
  return withProgress(terminal, (onProgress) => renderRequest({ ...request, onProgress }));
}

function requestOf(args: Arguments): Request {
  return {
    paths: args.operands,
    config: args.value('config'),
    only: checkedNames(args.values('only').flatMap((names) => names.split(','))),
    context: args.values('context'),
    schemas: args.values('schemas'),
    base: args.value('base'),
    namespace: checkedNamespace(args.value('namespace')),
    strict: args.has('strict'),
    kustomize: !args.has('no-kustomize'),
  };
}
