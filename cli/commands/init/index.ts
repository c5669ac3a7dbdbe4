import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from '../../command-line/command';
import { EXIT, oneOf, UsageError } from '../../system/errors';
import { replaceFile } from '../../system/paths';
import { argocdWiring } from './argocd';
import { kptWiring } from './kpt';
import { kustomizeWiring } from './kustomize';
import { surveyFolder } from './survey';
import type { WiringFile } from './wiring';

const WIRINGS = { kustomize: kustomizeWiring, kpt: kptWiring, argocd: argocdWiring };

export const init: Command = {
  name: 'init',
  operands: 'kustomize|kpt|argocd [DIR]',
  summary: "Write a host's wiring, or add it to the files that are there.",
  options: {},
  *run({ operands: [host, folder = '.', ...extra] }, terminal) {
    if (host === undefined || extra.length > 0) {
      throw new UsageError('init takes one host (kustomize, kpt or argocd) and at most one folder.');
    }
    if (existsSync(folder) && !statSync(folder).isDirectory()) throw new UsageError(`${folder} is not a folder.`);
    const wiringFor = WIRINGS[oneOf('The host', host, ['kustomize', 'kpt', 'argocd'])];
    mkdirSync(folder, { recursive: true });
    const { files, next } = wiringFor(surveyFolder(folder));
    let said = '';
    let isWhole = true;
    for (const [name, file] of Object.entries(files)) {
      const path = join(folder, name);
      const done = place(path, file, isWhole);
      isWhole &&= done !== undefined;
      said += done ?? `Kept ${path}, which exists. It needs this:\n\n${indented(file.amendment?.byHand ?? '')}\n`;
    }
    terminal.stdout(
      `${said}\n${isWhole ? 'Next' : 'precast is not wired yet. Once you have added that by hand'}:\n${indented(next)}\n`,
    );
    return EXIT.fine;
  },
};

/** Writes or amends a file, and says what happened. Undefined if it has to be changed by hand. */
function place(path: string, { text, amendment }: WiringFile, mayAmend: boolean): string | undefined {
  if (!lstatSync(path, { throwIfNoEntry: false })) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
    return `Wrote ${path}\n`;
  }
  if (!amendment) return `Kept ${path}, which exists\n`;
  const bytes = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  if (!bytes || !isUtf8(bytes)) return undefined;
  const old = bytes
    .toString()
    .replaceAll('\r\n', '\n')
    .replace(/(?<=[^\n])$/, '\n');
  const amended = amendment.apply(old);
  if (amended === old) return `Kept ${path}, which has the wiring\n`;
  if (amended === undefined || !mayAmend) return undefined;
  replaceFile(path, bytes.includes('\r\n') ? amended.replaceAll('\n', '\r\n') : amended);
  return `Added the wiring to ${path}\n`;
}

function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}
