// Derives what is not committed into .generated/, then bundles everything into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, relative } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone';
import { build, type BuildOptions, type OnResolveArgs, type OnResolveResult, type Plugin } from 'esbuild';
import { BUNDLE } from '../bin/bundle-loader';
import { settingsSchema } from '../functions/settings-schema';
import { unique } from '../lib/collections';
import { writeBuiltInSchemas } from './builtin-schemas';
import { writeDeclarations } from './declarations';

/** What the source loads on first use and is not its own code: the packages, and the settings check that ajv writes. */
const LIBRARY = /^(?!node:|\.)|\.generated\/.*\.js$/;

async function buildAll(): Promise<void> {
  mkdirSync('.generated', { recursive: true });
  writeBuiltInSchemas();
  writeFileSync('.generated/settings-validator.js', compileSettingsValidator());

  rmSync('dist', { recursive: true, force: true });
  const libraries = new Map<string, string>();
  const sources = await bundle('bin/main.ts', `dist/${BUNDLE}`, { plugins: [setAside(libraries)] });
  for (const [file, entry] of libraries) sources.push(...(await bundle(entry, `dist/${file}`)));
  writeFileSync('dist/THIRD-PARTY-LICENCES.txt', licenceNotices(sources));
  writeDeclarations('index.ts', 'dist/types');

  await bundle('bin/launcher.ts', 'dist/precast.js', { banner: { js: '#!/usr/bin/env node' } });
  chmodSync('dist/precast.js', 0o755);

  await bundle('scripts/code-cache.ts', '.generated/code-cache.js');
  execFileSync(process.execPath, ['.generated/code-cache.js', ...libraries.keys()], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
}

/** Returns the files that went into it. Every run reads and hashes the result, so it is short; but a stack keeps its names. */
async function bundle(entry: string, outfile: string, options: BuildOptions = {}): Promise<string[]> {
  const common = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning', metafile: true } as const;
  const short = { minifySyntax: true, minifyWhitespace: true, lineLimit: 200 };
  const { metafile } = await build({ ...options, ...common, ...short, entryPoints: [entry], outfile });
  writeFileSync(outfile, inAscii(readFileSync(outfile, 'utf8')));
  return Object.keys(metafile.inputs);
}

/** Leaves each library out, so that a run that does not need it never reads it. `libraries` gets its file and its entry. */
function setAside(libraries: Map<string, string>): Plugin {
  const onResolve = ({ path, kind, importer }: OnResolveArgs): OnResolveResult | undefined => {
    if (kind !== 'require-call' || relative('.', importer).startsWith('node_modules') || !LIBRARY.test(path)) {
      return undefined;
    }
    const file = `${basename(path, '.js')}.js`;
    libraries.set(file, createRequire(importer).resolve(path));
    return { path: `./${file}`, external: true };
  };
  return { name: 'libraries', setup: (plugin) => plugin.onResolve({ filter: /./ }, onResolve) };
}

/** The launcher reads the bundle as Latin-1. esbuild escapes strings itself, but not comments and regular expressions. */
function inAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The notices of the packages whose files went into the bundle, which their licences require beside it. */
function licenceNotices(bundledFiles: readonly string[]): string {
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

/** The settings check as plain code, so that no run pays for loading ajv and compiling a schema. */
function compileSettingsValidator(): string {
  const ajv = new Ajv({ allErrors: true, verbose: true, strictTypes: false, code: { source: true } });
  return standaloneCode(ajv, ajv.compile(settingsSchema()));
}

void buildAll();
