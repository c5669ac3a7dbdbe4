import { defineRules, error, fatal, info, warning } from '../function';

export const INPUT_RULES = defineRules('input', {
  unreadable: fatal('A file, folder or revision cannot be read, or the input is past a limit.'),
  syntax: fatal('A document is not YAML that Kubernetes would read unchanged.'),
  shape: fatal('An object lacks its apiVersion, kind or name, or one of them has the wrong type.'),
  notAManifest: info('A document has neither apiVersion nor kind, and is left out.'),
  empty: error('No manifest was found, so applying the output would prune everything.'),
  duplicate: fatal('Two objects have the same group, kind, namespace and name.'),
  annotation: fatal('A `precast.dev/input`, `skip` or `rules` annotation has a value that precast does not know.'),
  strayMark: warning('A `precast.dev/` annotation is misspelt or written as a label, so it does nothing.'),
  wouldBeApplied: warning('A `context` or `base` item lacks `local-config`, so the host would apply it.'),
  kustomization: fatal('A kustomization cannot be followed or built.'),
  wiring: warning(
    "precast's transformer is not the last step of the top kustomization, so `kustomize build` may differ.",
  ),
  unbuiltKustomization: warning(
    'A kustomization lies below PATH, so its files are read as they are, and what it would change is missing.',
  ),
  kptPipeline: warning("A Kptfile chooses precast's functions or settings in a way that only kpt follows."),
  staleOutput: warning('An object that an earlier run generated is not generated again, and is left out.'),
  manifestInOutput: warning(
    'The folder of `--out` lies in PATH and holds a manifest that precast did not write, which is left out.',
  ),
  incompleteBase: info(
    'The previous revision has errors or lacks a path, so the comparison with it may be incomplete.',
  ),
  settings: fatal('A setting is unknown, or has a wrong value.'),
});

export const ENGINE_RULES = defineRules('engine', {
  clash: fatal('A generated object has the identity of a hand-written one, or of another generated one.'),
  loop: fatal("The functions keep changing each other's input."),
  output: fatal('The output is past its limit, or cannot be written.'),
  internal: fatal('precast itself failed. This is a bug to report.'),
});
