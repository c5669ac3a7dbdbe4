// Finds out how the cluster would serve a version of a kind.
import type { Rule } from '../../../lib/engine/rules';
import type { View } from '../../../lib/engine/view';
import { type JsonMap, stringAt, valueAt } from '../../../lib/json';
import { CRD } from '../../../lib/kubernetes/kinds';
import { type GroupKind, kindKey, parseApiVersion } from '../../../lib/kubernetes/object';
import { builtInKinds, builtInSchema } from '../../../lib/schema/built-in';
import { crdSchema, definedKind, servedVersions } from '../../../lib/schema/crd';
import { knownKind, knownKindSchema } from '../../../lib/schema/known-kinds';
import { compileSchema, type Schema } from '../../../lib/schema/schema';
import { didYouMean, listInWords } from '../../../lib/text';
import { SCHEMA } from '../rules';
import { meantKind } from './meant-kind';

export type Serving =
  | { readonly by: 'server'; readonly schema: Schema }
  /** With a status subresource, the server drops the `status` that an applied object has. */
  | { readonly by: 'crd'; readonly schema: Schema; readonly dropsStatus: boolean }
  | { readonly by: 'unknown' }
  | { readonly by: 'nothing'; readonly rule: Rule; readonly field: string; readonly message: string };

/** Kubernetes 1.34 serves these, or can be told to, and we have no schema for them. */
const WITHOUT_SCHEMA =
  /^resource\.k8s\.io\/(v1beta[12] |v1 ResourceSlice$)|^storage\.k8s\.io\/v1beta1 VolumeAttributesClass$/;
const UNKNOWN: Serving = { by: 'unknown' };

/** The CRDs in the input, by `kindKey`. */
export function crdsByKind(view: View): ReadonlyMap<string, JsonMap> {
  return new Map(view.known.list(CRD).map(({ object }) => [kindKey(definedKind(object)), object]));
}

export function servingOf(view: View, kind: GroupKind, apiVersion: string, crd: JsonMap | undefined): Serving {
  const builtIn = builtInSchema(apiVersion, kind.kind);
  if (builtIn) return { by: 'server', schema: builtIn };
  const { version } = parseApiVersion(apiVersion);
  if (crd) return byCrd(crd, kind, version);
  const known = knownKind(kind);
  if (!known) return notBuiltIn(view, kind, apiVersion);
  const source = knownKindSchema(kind, version);
  if (!source) return notServed(kind, version, known.versions);
  return { by: 'crd', schema: compileSchema(source), dropsStatus: known.statusSubresource };
}

function byCrd(crd: JsonMap, kind: GroupKind, version: string): Serving {
  const served = servedVersions(crd);
  const entry = served.find(({ name }) => name === version);
  if (!entry) {
    return notServed(
      kind,
      version,
      served.map(({ name }) => stringAt(name) ?? ''),
    );
  }
  const schema = crdSchema(crd, version);
  return schema ? { by: 'crd', schema, dropsStatus: valueAt(entry, 'subresources', 'status') != null } : UNKNOWN;
}

function notServed({ group, kind }: GroupKind, version: string, versions: readonly string[]): Serving {
  const advice =
    versions.length > 0
      ? `use ${listInWords(
          versions.map((each) => `${group}/${each}`),
          'or',
        )}`
      : 'its CRD serves no version';
  return {
    by: 'nothing',
    rule: SCHEMA.version,
    field: 'apiVersion',
    message: `${kind} is not served in ${group}/${version}; ${advice}.`,
  };
}

function unfamiliar(view: View, kind: GroupKind): Serving {
  const meant = meantKind(view, kind);
  if (meant === undefined) return UNKNOWN;
  const message = `${kind.group} has no kind ${kind.kind}. Did you mean "${meant}"?`;
  return { by: 'nothing', rule: SCHEMA.unknownKind, field: 'kind', message };
}

function notBuiltIn(view: View, { group, kind }: GroupKind, apiVersion: string): Serving {
  const all = builtInKinds();
  const inGroup = all.filter((each) => parseApiVersion(each.apiVersion).group === group);
  // A CRD's group has a dot, so one without is either built in or a mistake.
  if (inGroup.length === 0 && group.includes('.')) return unfamiliar(view, { group, kind });
  if (WITHOUT_SCHEMA.test(`${apiVersion} ${kind}`)) return UNKNOWN;
  const served = all.filter((each) => each.served && each.kind === kind).map((each) => each.apiVersion);
  const wasRemoved = inGroup.some((each) => each.apiVersion === apiVersion && each.kind === kind);
  if (wasRemoved || served.length > 0) {
    const advice = served.length > 0 ? `use ${listInWords(served, 'or')}` : 'nothing replaces it';
    const message = `${kind} ${wasRemoved ? 'was removed from' : 'is not served in'} ${apiVersion}; ${advice}.`;
    return { by: 'nothing', rule: SCHEMA.version, field: 'apiVersion', message };
  }
  // A feature gate may serve a kind in an alpha or beta version.
  if (inGroup.length > 0 && /alpha|beta/.test(apiVersion)) return UNKNOWN;
  const hint = didYouMean(
    kind,
    inGroup.map((each) => each.kind),
  );
  return {
    by: 'nothing',
    rule: SCHEMA.unknownKind,
    field: 'kind',
    message: `Kubernetes has no kind ${kind} in ${apiVersion}.${hint}`,
  };
}
