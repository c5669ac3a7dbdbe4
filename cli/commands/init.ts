import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { hasErrors } from '../../lib/engine/diagnostic';
import { type Command, EXIT, oneOf, UsageError } from '../command-line/command';
import { argocdWiring } from '../init/argocd';
import { kptWiring } from '../init/kpt';
import { kustomizeWiring } from '../init/kustomize';
import type { Target } from '../init/wiring';
import { Collector } from '../input/collector';
import { FileFinder } from '../input/folder';
import { kustomizationIn } from '../kustomize/kustomization';
import { Workspace } from '../input/workspace';

const WIRINGS = { kustomize: kustomizeWiring, kpt: kptWiring, argocd: argocdWiring };

export const init: Command = {
  name: 'init',
  operands: 'kustomize|kpt|argocd [DIR]',
  summary: "Write a host's wiring. No file is overwritten.",
  options: {},
  run({ operands: [host = '', folder = '.', ...extra] }, terminal) {
    if (extra.length > 0) throw new UsageError('init takes one host and at most one folder.');
    const wiringFor = WIRINGS[oneOf('The host', host, ['kustomize', 'kpt', 'argocd'])];
    mkdirSync(folder, { recursive: true });
    const { files, additions = {}, next } = wiringFor(targetOf(folder));
    for (const [name, text] of Object.entries(files)) terminal.stdout(place(join(folder, name), text, additions[name]));
    terminal.stdout(`\nNext:\n${indented(next)}\n`);
    return EXIT.fine;
  },
};

/** Writes a file unless something is there, and says what happened. */
function place(path: string, text: string, addition: string | undefined): string {
  const present = lstatSync(path, { throwIfNoEntry: false });
  if (!present) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
    return `Wrote ${path}\n`;
  }
  const done = addition === undefined || (present.isFile() && readFileSync(path, 'utf8').includes(addition));
  return done
    ? `Kept ${path}, which exists\n`
    : `Kept ${path}, which exists. It needs this:\n\n${indented(addition)}\n`;
}

function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

function targetOf(folder: string): Target {
  const kustomization = kustomizationIn(folder);
  return {
    shown: /^[\w./-]+$/.test(folder) ? folder : `'${folder.replaceAll("'", "'\\''")}'`,
    name:
      basename(resolve(folder))
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, '-')
        .replace(/^-|-$/g, '') || 'platform',
    kustomization: kustomization && basename(kustomization),
    ...sortFiles(new Workspace({ cwd: folder })),
  };
}

/** A file with a fault counts as a manifest: to leave it out would hide the fault, and prune its objects. */
function sortFiles(workspace: Workspace): Pick<Target, 'manifests' | 'others' | 'settings'> {
  const finder = new FileFinder(workspace, new Collector());
  finder.add(workspace.cwd);
  const files = finder.files.map((path) => {
    const [name, found] = [workspace.nameOf(path), new Collector()];
    found.addStream(workspace.readText(path, found) ?? '', name);
    return { name, found, holdsManifests: found.manifests.length > 0 || hasErrors(found.diagnostics) };
  });
  return {
    manifests: files.filter(({ holdsManifests }) => holdsManifests).map(({ name }) => name),
    others: files
      .filter(({ found, holdsManifests }) => !holdsManifests && found.diagnostics.length > 0)
      .map(({ name }) => name),
    settings: files.find(({ found }) => found.settings.length > 0)?.name ?? 'precast.yaml',
  };
}
