import { defineRules } from '../lib/engine/rules';

/** What a PATH holds and precast passes over, although its author most likely meant it to count. */
export const PATH_RULES = defineRules('input', {
  unbuiltKustomization: {
    severity: 'warning',
    summary: 'A kustomization lies below PATH, so its files are read as they are, and what it would change is missing.',
  },
  kptPipeline: {
    severity: 'warning',
    summary: "A Kptfile chooses precast's functions or settings in a way that only kpt follows.",
  },
  staleOutput: {
    severity: 'warning',
    summary: 'An object that an earlier run generated is not generated again, and is left out.',
  },
  manifestInOutput: {
    severity: 'warning',
    summary: 'The folder of `--out` lies in PATH and holds a manifest that precast did not write, which is left out.',
  },
});
