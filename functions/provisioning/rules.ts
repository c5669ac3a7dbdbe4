import { defineRules } from '../../lib/engine/rules';

const fatal = (summary: string) => ({ severity: 'error', fatal: true, summary }) as const;
const error = (summary: string) => ({ severity: 'error', summary }) as const;
const warning = (summary: string) => ({ severity: 'warning', summary }) as const;
const info = (summary: string) => ({ severity: 'info', summary }) as const;

// The three guards are fatal, so that an annotation on a workload or a binding cannot lift them.
export const RULES = defineRules('provisioning', {
  invalidSetting: fatal('A setting is malformed.'),
  disabled: fatal('Something asks for capacity, or keeps the flag, while `enabled` is false.'),
  flagRewritten: warning("An autoscaler's --enable-provisioning-requests was not true, and was rewritten."),
  autoscalerTooOld: fatal('The autoscaler image is older than 1.30.2.'),
  autoscalerCommand: fatal('The flag cannot be added, since the autoscaler is started indirectly.'),
  autoscalerNamespace: fatal('An autoscaler has no namespace, so its service account cannot be named.'),
  hostedAutoscaler: warning('An autoscaler serves another cluster, which needs the CRD and the role first.'),
  autoscalerOff: error('Requests are in use, but no autoscaler in the cluster has the flag.'),
  missingCrd: error('The ProvisioningRequest CRD is neither in git nor in the context.'),
  openshiftVersion: error("OpenShift's autoscaler takes no requests before 4.21."),
  openshiftFeatureGate: warning("OpenShift's feature set leaves ProvisioningRequestAvailable off."),
  unsupportedKind: fatal('precast.dev/provisioning-class is on a kind that cannot have a request.'),
  invalidWorkload: fatal('No request can be made from an annotated workload as it is written.'),
  requested: info('A request was generated; the message has the number of pods.'),
  neverScalesUp: warning('Pods consume a request, so they will never trigger a scale-up by themselves.'),
  leftToKueue: info('Kueue makes the request for an annotated workload.'),
  kueueWithoutCheck: warning('Kueue manages an annotated workload, and no check is known to provision for it.'),
  wiring: fatal('An admissionChecks entry cannot be added to a ClusterQueue.'),
  unlistedQueue: warning('A ClusterQueue names a generated check whose `clusterQueues` do not list it.'),
  namespaceNotAllowed: fatal('A request is outside allowedNamespaces.'),
  tooManyPods: fatal('A request is for more pods than maxPods.'),
  creatorNotAllowed: fatal('A binding lets a subject outside allowedCreators create requests.'),
  anyoneCanCreate: warning('A binding lets every user or every service account create requests.'),
  invalidRequest: fatal('A request breaks a limit of the CRD.'),
  unknownClass: warning('A request has a class that is not known.'),
  ignoredParameter: warning('A request sets ValidUntilSeconds, which the autoscaler does not read.'),
  missingTemplate: error('A request names a PodTemplate that does not exist in its namespace.'),
  immutable: error("A request's spec differs from its earlier copy."),
  misplacedAnnotation: warning('An annotation is on the workload where it belongs on the pods, or the reverse.'),
  missingRequest: warning('Pods consume a request that does not exist.'),
});
