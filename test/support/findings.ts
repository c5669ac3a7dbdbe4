// Small manifests as text, and short ways to read what a command says of some files.
import { scratchFolder } from './files';
import { inProcess } from './precast';

/** One document. `metadata` is its name, and may go on with other fields. */
export const manifest = (apiVersion, kind, metadata, body = '') =>
  `---\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${metadata}}\n${body && `${body}\n`}`;

export const configMap = (metadata, body) => manifest('v1', 'ConfigMap', metadata, body);
export const namespace = (metadata) => manifest('v1', 'Namespace', metadata);
export const settings = (spec) => manifest('precast.dev/v1alpha1', 'Precast', 'precast', `spec: {${spec}}`);
export const definition = (metadata, spec) =>
  manifest('kro.run/v1alpha1', 'ResourceGraphDefinition', metadata, `spec: {${spec}}`);

/** The results of `precast check`, on a folder or on {path: text}. */
export function resultsOf(files, args = ['.'], options = {}) {
  const cwd = typeof files === 'string' ? files : scratchFolder(files);
  return JSON.parse(inProcess(['check', '--format=json', ...args], { cwd, ...options }).stdout).results;
}

/** The same as "SEVERITY RULE NAME". The name is the object's, or else the file's. */
export function findingsOf(files, args, options) {
  return resultsOf(files, args, options).map(({ severity, tags, resourceRef, file }) =>
    `${severity} ${tags.rule} ${resourceRef?.name ?? file?.path ?? ''}`.trim(),
  );
}
