// The real hosts, with the built precast on their PATH.
import { cpSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { isLocalConfig } from '../../lib/engine/annotations';
import { canonicalJson } from '../../lib/json';
import { ROOT, scratchFolder } from './files';
import { EXECUTABLE } from './precast';
import { runProgram } from './programs';
import { parseYamlStream } from './yaml';

const bin = scratchFolder();
symlinkSync(EXECUTABLE, join(bin, 'precast'));

export const HOST_ENV = { ...process.env, PATH: bin + delimiter + process.env.PATH };
const PLUGIN_FLAGS = ['--enable-alpha-plugins', '--enable-exec'];

export function kustomizeBuild(folder, flags = PLUGIN_FLAGS) {
  return runProgram('kustomize', ['build', ...flags, folder], { env: HOST_ENV });
}

export function kpt(args, cwd) {
  return runProgram('kpt', args, { env: HOST_ENV, cwd });
}

export function copyOfExample(path) {
  const copy = scratchFolder();
  cpSync(join(ROOT, 'examples', path), copy, { recursive: true });
  return copy;
}

/** The objects of a stream that would be applied, whatever their order and spelling. */
export function appliedObjects(stream) {
  const objects = parseYamlStream(stream).filter((object) => object.metadata && !isLocalConfig(object));
  return objects.map(canonicalJson).sort();
}

/** The stdout of a run that must succeed. */
export function succeeded({ status, stdout, stderr }) {
  if (status !== 0) throw new Error(`exit status ${status}:\n${stderr}`);
  return stdout;
}
