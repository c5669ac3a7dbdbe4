import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../lib/collections';

/** The notices of the packages whose files went into the bundle, which their licences require beside it. */
export function licenceNotices(bundledFiles: readonly string[]): string {
  const folders = bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return unique(folders).sort().map(noticeOf).join('\n\n');
}

function noticeOf(folder: string): string {
  const manifest = readFileSync(join(folder, 'package.json'), 'utf8');
  const { name, version, license } = JSON.parse(manifest) as { name: string; version: string; license: string };
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8'));
  return [`==== ${name} ${version} (${license}) ====`, ...texts].join('\n\n');
}
