import type { FieldPath } from '../../lib/field-path';
import { fields, type Outcome } from '../../lib/function';
import { type JsonMap, showValue } from '../../lib/json';
import { dnsLabelFault, dnsSubdomainFault } from '../../lib/kubernetes/names';
import { RULES } from './rules';
import { parseSubject } from './subject';

export interface ProvisioningSettings {
  readonly enabled?: boolean;
  readonly crd?: 'check' | 'emit' | 'assume';
  readonly openshiftVersion?: string | number;
  readonly subjects?: readonly string[];
  readonly extraClasses?: readonly string[];
  readonly allowedNamespaces?: readonly string[];
  readonly maxPods?: number;
  readonly allowedCreators?: readonly string[];
  readonly admissionChecks?: readonly CheckSettings[];
}

/** Every other key is a field of a ProvisioningRequestConfig's spec. */
export interface CheckSettings extends JsonMap {
  readonly name: string;
  readonly clusterQueues: readonly string[];
  readonly onFlavors?: readonly string[];
  readonly provisioningClassName: string;
}

const SUBJECT_FORMS = 'User:NAME, Group:NAME or ServiceAccount:NAMESPACE/NAME';

const text = (description: string): JsonMap => ({ description, type: 'string' });
const texts = (description: string): JsonMap => ({ description, type: 'array', items: { type: 'string' } });
const count = (description: string): JsonMap => ({ description, type: 'integer', minimum: 0 });

const CHECK_FIELDS = {
  name: text('The name of the AdmissionCheck and of the ProvisioningRequestConfig.'),
  clusterQueues: texts('The ClusterQueues that get the check. They must be in git.'),
  onFlavors: texts('Limits the check to these flavors.'),
  provisioningClassName: text('The class of the requests that Kueue makes.'),
  parameters: {
    description: 'The parameters of those requests.',
    type: 'object',
    maxProperties: 100,
    additionalProperties: { type: 'string', maxLength: 255 },
  },
  managedResources: texts('Only pods that ask for one of these resources are provisioned for.'),
  retryStrategy: fields('How Kueue retries a failed request.', {
    backoffLimitCount: count('How many retries.'),
    backoffBaseSeconds: count('The first wait, which doubles with each retry.'),
    backoffMaxSeconds: count('The longest wait.'),
  }),
  podSetMergePolicy: {
    description: 'Which pod sets Kueue adds up into one.',
    enum: ['IdenticalPodTemplates', 'IdenticalWorkloadSchedulingRequirements'],
  },
  podSetUpdates: fields('What Kueue sets on the pods once the request is provisioned.', {
    nodeSelector: {
      description: 'Node selector entries.',
      type: 'array',
      items: fields(
        'One entry.',
        {
          key: text('The node label.'),
          valueFromProvisioningClassDetail: text("The key in the request's status that holds the value."),
        },
        ['key', 'valueFromProvisioningClassDetail'],
      ),
    },
  }),
};

export const SETTINGS_SCHEMA = fields("The Cluster Autoscaler's ProvisioningRequests: enablement, requests, guards.", {
  enabled: { description: 'false removes the flag and all that was generated.', type: 'boolean', default: true },
  crd: {
    description:
      'check: the CRD must be in git or the context. emit: generate it unless it is in git. assume: neither.',
    enum: ['check', 'emit', 'assume'],
    default: 'check',
  },
  openshiftVersion: {
    description: 'The cluster\'s version, such as "4.21", when OpenShift\'s operator runs the autoscaler.',
    anyOf: [{ type: 'string' }, { type: 'number' }],
  },
  subjects: texts(`Further identities of the autoscaler, which get its role: ${SUBJECT_FORMS}.`),
  extraClasses: texts("Class names that are known, beside the autoscaler's own two."),
  allowedNamespaces: texts('The only namespaces that may hold requests. Unset: any.'),
  maxPods: count('The most pods in one request. Unset: no limit.'),
  allowedCreators: texts(`The only subjects that a binding may let create requests: ${SUBJECT_FORMS}. Unset: any.`),
  admissionChecks: {
    description: 'Kueue admission checks that make requests for queued workloads.',
    type: 'array',
    items: fields('One check.', CHECK_FIELDS, ['name', 'clusterQueues', 'provisioningClassName']),
  },
});

/** Major, minor and patch. */
export type Version = readonly [number, number, number];

/** Reports what the schema cannot express. */
export function checkSettings(settings: ProvisioningSettings, outcome: Outcome): void {
  const refuse = (path: FieldPath, value: string | number, fault: string | undefined): void => {
    if (fault) outcome.report(RULES.invalidSetting, 'settings', path, `${showValue(value)} ${fault}.`);
  };
  for (const key of ['subjects', 'allowedCreators'] as const) {
    for (const [index, subject] of (settings[key] ?? []).entries()) {
      if (!parseSubject(subject)) refuse([key, index], subject, `must have the form ${SUBJECT_FORMS}`);
    }
  }
  const { openshiftVersion: version, admissionChecks = [] } = settings;
  if (version !== undefined && !parseVersion(String(version))) {
    refuse(['openshiftVersion'], version, 'is not a version such as "4.21" or "4.21.3"');
  }
  const names = new Set<string>();
  for (const [index, { name, provisioningClassName: className }] of admissionChecks.entries()) {
    const path = ['admissionChecks', index];
    refuse([...path, 'name'], name, names.has(name) ? 'is the name of two entries; rename one' : dnsLabelFault(name));
    refuse([...path, 'provisioningClassName'], className, dnsSubdomainFault(className));
    names.add(name);
  }
}

export function parseVersion(text: string): Version | undefined {
  const match = /^v?(\d+)\.(\d+)(?:\.(\d+))?(?:[-+].*)?$/.exec(text);
  return match ? [Number(match[1]), Number(match[2]), Number(match[3] ?? 0)] : undefined;
}

/** False for text that is no version, such as `latest`. */
export function isOlder(text: string, [major, minor, patch]: Version): boolean {
  const version = parseVersion(text);
  return version !== undefined && (version[0] - major || version[1] - minor || version[2] - patch) < 0;
}
