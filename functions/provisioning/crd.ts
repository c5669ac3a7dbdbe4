import type { Outcome, Site, View } from '../../lib/function';
import { CRD, PROVISIONING_REQUEST } from '../../lib/kubernetes/kinds';
import type { KubeObject } from '../../lib/kubernetes/object';
import { knownKindSchema } from '../../lib/schema/known-kinds';
import { RULES } from './rules';
import type { ProvisioningSettings } from './settings';

export const PLURAL = 'provisioningrequests';
const CRD_NAME = `${PLURAL}.${PROVISIONING_REQUEST.group}`;

/** `neededBy` is the first thing that cannot work without the CRD, if anything. */
export function provideCrd(
  view: View,
  { crd = 'check' }: ProvisioningSettings,
  neededBy: Site | undefined,
  outcome: Outcome,
): void {
  if (crd === 'emit' && !view.items.get(CRD, CRD_NAME)) {
    outcome.generate(definition(), { source: 'settings', path: ['crd'] });
  }
  if (crd !== 'check' || !neededBy || view.known.get(CRD, CRD_NAME)) return;
  const message =
    `The CRD ${CRD_NAME} is not in the input, and without it an autoscaler that has the flag stops scaling. ` +
    'Commit it, pass it with --context, or set "crd" to emit or assume.';
  outcome.findings.push({ ...neededBy, rule: RULES.missingCrd, message });
}

function definition(): KubeObject {
  const { group, kind } = PROVISIONING_REQUEST;
  const version = (name: string) =>
    ({
      name,
      served: true,
      storage: name === 'v1',
      subresources: { status: {} },
      schema: { openAPIV3Schema: knownKindSchema(PROVISIONING_REQUEST, name) },
    }) as const;
  return {
    apiVersion: `${CRD.group}/v1`,
    kind: CRD.kind,
    metadata: { name: CRD_NAME },
    spec: {
      group,
      scope: 'Namespaced',
      names: {
        kind,
        listKind: `${kind}List`,
        plural: PLURAL,
        singular: kind.toLowerCase(),
        shortNames: ['provreq', 'provreqs'],
      },
      // Autoscalers before 1.31 read v1beta1.
      versions: [version('v1'), { ...version('v1beta1'), deprecated: true }],
    },
  };
}
