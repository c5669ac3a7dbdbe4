// Ways to run precast: the built command, or the same entry point inside the test's process.
import { join } from 'node:path';
import { dispatch } from '../../cli/dispatch';
import { runBlocking } from '../../cli/system/task';
import { parseYaml } from '../../lib/yaml/read';
import { toYaml } from '../../lib/yaml/write';
import { ROOT } from './files';
import { runProgram } from './programs';
import { parseYamlStream } from './yaml';

export const EXECUTABLE = join(ROOT, 'dist/precast.js');

// Extra certificates triple Node's start-up time, and precast uses no network.
delete process.env.NODE_EXTRA_CA_CERTS;

/** Runs the built command, and returns {status, stdout, stderr}. */
export function precast(args, options = {}) {
  return runProgram(process.execPath, [EXECUTABLE, ...args], options);
}

/** The same without a new process, and so far faster. */
export function inProcess(args, { input = '', cwd = '.', env = {}, interactive = false } = {}) {
  const output = { stdout: '', stderr: '' };
  const start = process.cwd();
  process.chdir(cwd);
  try {
    const task = dispatch(args, {
      env: { PRECAST_DEBUG: '1', ...env },
      stdin: () => Buffer.from(input),
      stdout: (text) => (output.stdout += text),
      stderr: (text) => (output.stderr += text),
      isInteractive: () => interactive,
    });
    const status = runBlocking(task);
    return { status, ...output };
  } finally {
    process.chdir(start);
  }
}

/** `precast render`, with the printed objects parsed. */
export function render(args, options = {}) {
  const result = inProcess(['render', ...args], options);
  return { ...result, objects: parseYamlStream(result.stdout) };
}

export function marked(objects, role) {
  const marks = { 'precast.dev/input': role, 'config.kubernetes.io/local-config': 'true' };
  return objects.map((object) => ({
    ...object,
    metadata: { ...object.metadata, annotations: { ...object.metadata?.annotations, ...marks } },
  }));
}

export function settings(spec) {
  return { apiVersion: 'precast.dev/v1alpha1', kind: 'Precast', metadata: { name: 'precast' }, spec };
}

export function resourceList(items, functionConfig) {
  return toYaml({ apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList', functionConfig, items });
}

/** `precast fn NAME`. `config` is that function's settings or, for `all`, the whole spec. */
export function runFunction(name, { items = [], context = [], base = [], config = {} }) {
  const key = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  const all = [...items, ...marked(context, 'context'), ...marked(base, 'base')];
  const input = resourceList(all, settings(name === 'all' ? config : { [key]: config }));
  const { status, stdout, stderr } = inProcess(['fn', name], { input });
  const list = parseYaml(stdout);
  const crashed = list?.results?.some(({ tags }) => tags.rule === 'engine/internal');
  if (list?.kind !== 'ResourceList' || crashed) throw new Error(stderr);
  return { status, items: list.items, results: list.results ?? [], input, stderr };
}
