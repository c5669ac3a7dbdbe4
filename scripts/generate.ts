// Rewrites the committed files that are made from the code. A test fails when one is out of date.
import { writeFileSync } from 'node:fs';
import { generatedFiles } from './generated-files';

for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);
