import { defineRules } from './rules';

export const INPUT_RULES = defineRules('input', {
  unreadable: {
    severity: 'error',
    fatal: true,
    summary: 'A file, folder or revision cannot be read, or the input is past a limit.',
  },
  syntax: { severity: 'error', fatal: true, summary: 'A document is not YAML that Kubernetes would read unchanged.' },
  shape: {
    severity: 'error',
    fatal: true,
    summary: 'An object lacks its apiVersion, kind or name, or one of them has the wrong type.',
  },
  notAManifest: { severity: 'info', summary: 'A document has neither apiVersion nor kind, and is left out.' },
  empty: { severity: 'error', summary: 'No manifest was found, so applying the output would prune everything.' },
  duplicate: { severity: 'error', fatal: true, summary: 'Two objects have the same group, kind, namespace and name.' },
  annotation: {
    severity: 'error',
    fatal: true,
    summary: 'A `precast.dev/input`, `skip` or `rules` annotation has a value that precast does not know.',
  },
  strayMark: {
    severity: 'warning',
    summary: 'A `precast.dev/` annotation is misspelt or written as a label, so it does nothing.',
  },
  wouldBeApplied: {
    severity: 'warning',
    summary: 'A `context` or `base` item lacks `local-config`, so the host would apply it.',
  },
  kustomization: { severity: 'error', fatal: true, summary: 'A kustomization cannot be followed or built.' },
  wiring: {
    severity: 'warning',
    summary: "precast's transformer is not the last step of the top kustomization, so `kustomize build` may differ.",
  },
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
  incompleteBase: {
    severity: 'info',
    summary: 'The previous revision has errors or lacks a path, so the comparison with it may be incomplete.',
  },
  settings: { severity: 'error', fatal: true, summary: 'A setting is unknown, or has a wrong value.' },
});

export const ENGINE_RULES = defineRules('engine', {
  clash: {
    severity: 'error',
    fatal: true,
    summary: 'A generated object has the identity of a hand-written one, or of another generated one.',
  },
  loop: { severity: 'error', fatal: true, summary: "The functions keep changing each other's input." },
  output: { severity: 'error', fatal: true, summary: 'The output is past its limit, or cannot be written.' },
  internal: { severity: 'error', fatal: true, summary: 'precast itself failed. This is a bug to report.' },
});
