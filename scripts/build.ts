// Derives what is not committed into .generated/, then bundles everything into dist/.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { writeBuiltInSchemas } from './builtin-schemas';
import { writeDeclarations } from './declarations';
import { licenceNotices } from './licences';
import { compileSettingsValidator } from './settings-validator';

const BUNDLE = 'dist/precast.js';

mkdirSync('.generated', { recursive: true });
writeBuiltInSchemas();
writeFileSync('.generated/settings-validator.js', compileSettingsValidator());

rmSync('dist', { recursive: true, force: true });
const { metafile } = buildSync({
  entryPoints: ['cli/main.ts'],
  outfile: BUNDLE,
  bundle: true,
  platform: 'node',
  target: 'node20',
  banner: { js: '#!/usr/bin/env node' },
  metafile: true,
  logLevel: 'warning',
});
chmodSync(BUNDLE, 0o755);
writeFileSync('dist/THIRD-PARTY-LICENCES.txt', licenceNotices(Object.keys(metafile.inputs)));
writeDeclarations('index.ts', 'dist/types');
