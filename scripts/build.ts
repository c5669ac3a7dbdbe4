// Derives what is not committed into .generated/, then bundles everything into dist/.
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { writeBuiltInSchemas } from './builtin-schemas';
import { compileSettingsValidator } from './settings-validator';

mkdirSync('.generated', { recursive: true });
writeBuiltInSchemas();
writeFileSync('.generated/settings-validator.js', compileSettingsValidator());

buildSync({
  entryPoints: ['cli/main.ts'],
  outfile: 'dist/precast.js',
  bundle: true,
  platform: 'node',
  target: 'node20',
  banner: { js: '#!/usr/bin/env node' },
  logLevel: 'warning',
});
chmodSync('dist/precast.js', 0o755);
