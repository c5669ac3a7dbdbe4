// Derives what is not committed into .generated/, then bundles everything into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { BUNDLE } from '../cli/bundle-loader';
import { writeBuiltInSchemas } from './builtin-schemas';
import { writeDeclarations } from './declarations';
import { licenceNotices } from './licences';
import { compileSettingsValidator } from './settings-validator';

/** Returns the files that went into it. */
function bundle(entry: string, outfile: string, firstLine = ''): string[] {
  const options = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' } as const;
  const { metafile } = buildSync({
    ...options,
    entryPoints: [entry],
    outfile,
    banner: { js: firstLine },
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

mkdirSync('.generated', { recursive: true });
writeBuiltInSchemas();
writeFileSync('.generated/settings-validator.js', compileSettingsValidator());

rmSync('dist', { recursive: true, force: true });
writeFileSync('dist/THIRD-PARTY-LICENCES.txt', licenceNotices(bundle('cli/main.ts', `dist/${BUNDLE}`)));
writeDeclarations('index.ts', 'dist/types');

bundle('cli/launcher.ts', 'dist/precast.js', '#!/usr/bin/env node');
chmodSync('dist/precast.js', 0o755);

bundle('scripts/code-cache.ts', '.generated/code-cache.js');
execFileSync(process.execPath, ['.generated/code-cache.js'], { stdio: 'inherit' });
