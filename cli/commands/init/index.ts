import { existsSync, lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from '../../command-line/command';
import { EXIT, oneOf, UsageError } from '../../system/errors';
import { argocdWiring } from './argocd';
import { kptWiring } from './kpt';
import { kustomizeWiring } from './kustomize';
import { surveyFolder } from './survey';

const WIRINGS = { kustomize: kustomizeWiring, kpt: kptWiring, argocd: argocdWiring };

export const init: Command = {
  name: 'init',
  operands: 'kustomize|kpt|argocd [DIR]',
  summary: "Write a host's wiring. No file is overwritten.",
  options: {},
  run({ operands: [host, folder = '.', ...extra] }, terminal) {
    if (host === undefined || extra.length > 0) {
      throw new UsageError('init takes one host (kustomize, kpt or argocd) and at most one folder.');
    }
    if (existsSync(folder) && !statSync(folder).isDirectory()) throw new UsageError(`${folder} is not a folder.`);
    const wiringFor = WIRINGS[oneOf('The host', host, ['kustomize', 'kpt', 'argocd'])];
    mkdirSync(folder, { recursive: true });
    const { files, additions = {}, next } = wiringFor(surveyFolder(folder));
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
