import { KUSTOMIZE_ORIGIN } from '../../lib/engine/annotations';
import type { Origin } from '../../lib/engine/manifest';
import { type Json, stringAt } from '../../lib/json';
import { annotationOf } from '../../lib/kubernetes/object';
import { parseYaml } from '../../lib/yaml/read';
import type { Parsed } from '../input/collector';

/** The file that kustomize's origin annotation names, from the top kustomization's folder. */
export function originPathOf(object: Json): string | undefined {
  const [, path] = /^(?:path|configuredIn): (.*)$/m.exec(annotationOf(object, KUSTOMIZE_ORIGIN) ?? '') ?? [];
  return path === undefined || !/^(['"]).*\1$/.test(path) ? path : stringAt(parseYaml(path));
}

/** The document is looked for only when a finding needs its lines. Overlays rename, so it is a best guess. */
export function likelyOrigin(file: string, built: Json, documents: () => readonly Parsed[]): Origin {
  const nameOf = (object: Json): string => stringAt(object, 'metadata', 'name') ?? '';
  const sameNamespace = ({ value }: Parsed): number =>
    Number(stringAt(value, 'metadata', 'namespace') === stringAt(built, 'metadata', 'namespace'));
  return {
    file,
    get document() {
      const [best] = documents()
        .filter(
          ({ value }) => stringAt(value, 'kind') === stringAt(built, 'kind') && nameOf(built).includes(nameOf(value)),
        )
        .sort((a, b) => nameOf(b.value).length - nameOf(a.value).length || sameNamespace(b) - sameNamespace(a));
      return best?.origin.document;
    },
  };
}
