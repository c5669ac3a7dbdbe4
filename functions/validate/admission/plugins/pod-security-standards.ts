// The Pod Security Standards. Follows k8s.io/pod-security-admission v0.35, policy/.
import type { FieldPath } from '../../../../lib/field-path';
import {
  entriesOf,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  showValue,
  stringAt,
  valueAt,
} from '../../../../lib/json';
import { annotationsOf } from '../../../../lib/kubernetes/object';
import { isUnknown, isUnknownAt } from '../../../../lib/kubernetes/unknown';
import { listInWords } from '../../../../lib/text';
import { containersOf, type PodContainer } from '../request/request';

export interface Standard {
  readonly level: 'baseline' | 'restricted';
  /** The N of Kubernetes 1.N. */
  readonly minor: number;
}

export interface Violation {
  readonly path: FieldPath;
  /** A clause that says what the standard wants. */
  readonly demand: string;
}

/** The allowed values, each with the release that first allowed it. */
type Allowed = Readonly<Record<string, number>>;

const always = (words: string): Allowed => Object.fromEntries(words.split(/\s+/).map((word) => [word, 0]));

const CAPABILITIES = always(`AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID
  SETPCAP SETUID SYS_CHROOT`);
const SELINUX_TYPES = { ...always('container_t container_init_t container_kvm_t'), container_engine_t: 31 };
const SYSCTLS = {
  ...always(`kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.tcp_syncookies net.ipv4.ping_group_range
    net.ipv4.ip_unprivileged_port_start`),
  'net.ipv4.ip_local_reserved_ports': 27,
  'net.ipv4.tcp_fin_timeout': 29,
  'net.ipv4.tcp_keepalive_time': 29,
  'net.ipv4.tcp_keepalive_intvl': 29,
  'net.ipv4.tcp_keepalive_probes': 29,
  'net.ipv4.tcp_rmem': 32,
  'net.ipv4.tcp_wmem': 32,
};
const PROFILES = always('RuntimeDefault Localhost');
const DEFAULT_PROC = always('Default');
const BIND_ONLY = always('NET_BIND_SERVICE');
const VOLUMES = 'configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret'.split(' ');
const HANDLERS = [
  ['livenessProbe'],
  ['readinessProbe'],
  ['startupProbe'],
  ['lifecycle', 'postStart'],
  ['lifecycle', 'preStop'],
] as const;
const APP_ARMOR_KEY = 'container.apparmor.security.beta.kubernetes.io/';
const HOST_NAMESPACES = ['hostNetwork', 'hostPID', 'hostIPC'];
const POD_CONTEXT = ['spec', 'securityContext'];
const POD_SYSCTLS = [...POD_CONTEXT, 'sysctls'];

export function violationsOf(pod: JsonMap, { level, minor }: Standard): Violation[] {
  const inspection = new Inspection(pod, minor);
  inspection.baseline(level);
  if (level === 'restricted') inspection.restricted();
  return inspection.violations;
}

class Inspection {
  readonly violations: Violation[] = [];
  private readonly containers: readonly PodContainer[];
  private readonly hasOwnUsers: boolean;

  constructor(
    private readonly pod: JsonMap,
    private readonly minor: number,
  ) {
    this.containers = containersOf(pod);
    this.hasOwnUsers = minor >= 35 && valueAt(pod, 'spec', 'hostUsers') === false;
  }

  /** The ways to the containers' security contexts. */
  private get contexts(): FieldPath[] {
    return this.containers.map(({ path }) => [...path, 'securityContext']);
  }

  baseline(level: Standard['level']): void {
    const spec = mapAt(this.pod.spec);
    for (const field of HOST_NAMESPACES) if (spec[field]) this.forbid(['spec', field]);
    this.forbidInEach(spec, ['spec'], 'volumes', 'hostPath');
    for (const sysctl of this.elements(POD_SYSCTLS)) this.allow([...sysctl, 'name'], SYSCTLS, 'sysctl');
    for (const { container, path } of this.containers) {
      this.forbidInEach(container, path, 'ports', 'hostPort');
      if (this.minor >= 34) this.handlerHosts(container, path);
    }
    if (isMap(spec.securityContext)) this.securityContext(spec.securityContext, POD_CONTEXT, level);
    for (const { container, path } of this.containers) {
      const settings = container.securityContext;
      if (isMap(settings)) this.securityContext(settings, [...path, 'securityContext'], level);
    }
    this.annotations();
  }

  restricted(): void {
    for (const volume of this.elements(['spec', 'volumes'])) {
      const [source] = entriesOf(mapAt(this.pod, ...volume)).find(([, value]) => isMap(value)) ?? ['emptyDir'];
      if (!VOLUMES.includes(source)) this.add([...volume, source], `a volume may not be of type ${source}`);
    }
    if (!this.hasOwnUsers) this.users();
    if (this.minor >= 25 && stringAt(this.pod, 'spec', 'os', 'name') === 'windows') return;
    if (this.minor >= 19) this.demandSomewhere(['seccompProfile', 'type'], 'RuntimeDefault or Localhost');
    for (const context of this.contexts) {
      const escalation = [...context, 'allowPrivilegeEscalation'];
      if (this.minor >= 8 && valueAt(this.pod, ...escalation) !== false) {
        this.add(escalation, 'every container must set securityContext.allowPrivilegeEscalation to false');
      }
      const drop = [...context, 'capabilities', 'drop'];
      if (this.minor >= 22 && !listAt(this.pod, ...drop).some((name) => name === 'ALL' || isUnknown(name))) {
        this.add(drop, 'every container must have ALL in securityContext.capabilities.drop');
      }
    }
  }

  private handlerHosts(container: JsonMap, path: FieldPath): void {
    for (const handler of HANDLERS) {
      if (container[handler[0]] === undefined) continue;
      for (const action of ['httpGet', 'tcpSocket']) {
        if (valueAt(valueAt(container, ...handler), action, 'host')) this.forbid([...path, ...handler, action, 'host']);
      }
    }
  }

  /** A context sets few of these, so no path is built for the others. */
  private securityContext(settings: JsonMap, context: FieldPath, level: Standard['level']): void {
    const { privileged, windowsOptions, seLinuxOptions, appArmorProfile, seccompProfile, procMount } = settings;
    if (privileged) this.forbid([...context, 'privileged']);
    if (windowsOptions) this.forbid([...context, 'windowsOptions', 'hostProcess']);
    if (seLinuxOptions) this.seLinux([...context, 'seLinuxOptions']);
    if (appArmorProfile) this.allow([...context, 'appArmorProfile', 'type'], PROFILES, 'AppArmor profile');
    if (seccompProfile && this.minor >= 19) {
      this.allow([...context, 'seccompProfile', 'type'], PROFILES, 'seccomp profile');
    }
    if (procMount && (level === 'restricted' || !this.hasOwnUsers)) {
      this.allow([...context, 'procMount'], DEFAULT_PROC, 'procMount');
    }
    if (settings.capabilities) this.capabilities([...context, 'capabilities', 'add'], level);
  }

  private seLinux(options: FieldPath): void {
    for (const field of ['user', 'role']) this.forbid([...options, field], `seLinuxOptions.${field}`);
    this.allow([...options, 'type'], SELINUX_TYPES, 'SELinux type');
  }

  private capabilities(list: FieldPath, level: Standard['level']): void {
    const allowed = level === 'restricted' && this.minor >= 22 ? BIND_ONLY : CAPABILITIES;
    for (const added of this.elements(list)) this.allow(added, allowed, 'capability');
  }

  private annotations(): void {
    const isSeccomp = (key: string): boolean =>
      key === 'seccomp.security.alpha.kubernetes.io/pod' ||
      this.containers.some(
        ({ container }) => key === `container.seccomp.security.alpha.kubernetes.io/${stringAt(container.name) ?? ''}`,
      );
    const annotations = annotationsOf(this.pod);
    for (const key in annotations) {
      if (!key.includes('.security.') || annotations[key] === undefined) continue;
      const profile = stringAt(annotations[key]) ?? '';
      if (profile === 'runtime/default' || profile.startsWith('localhost/')) continue;
      const isForbidden = key.startsWith(APP_ARMOR_KEY)
        ? profile !== ''
        : this.minor < 19 && isSeccomp(key) && profile !== 'docker/default';
      if (isForbidden) this.add(['metadata', 'annotations', key], `${key} must be runtime/default or localhost/NAME`);
    }
  }

  private users(): void {
    this.demandSomewhere(['runAsNonRoot'], 'true');
    for (const context of [POD_CONTEXT, ...this.contexts]) {
      const { runAsNonRoot, runAsUser } = mapAt(this.pod, ...context);
      if (runAsNonRoot === false) this.add([...context, 'runAsNonRoot'], 'runAsNonRoot may not be false');
      if (runAsUser === 0 && this.minor >= 23) this.add([...context, 'runAsUser'], 'runAsUser may not be 0');
    }
  }

  /** A field of the security context that the pod must set, or else every container. */
  private demandSomewhere(field: readonly string[], wanted: string): void {
    const isSet = (context: FieldPath): boolean =>
      valueAt(this.pod, ...context, ...field) != null || isUnknownAt(this.pod, [...context, ...field]);
    if (isSet(POD_CONTEXT) || this.contexts.every(isSet)) return;
    this.add(
      [...POD_CONTEXT, ...field],
      `the pod or every container must set securityContext.${field.join('.')} to ${wanted}`,
    );
  }

  private elements(path: FieldPath): FieldPath[] {
    return listAt(this.pod, ...path).map((_, index) => [...path, index]);
  }

  private forbidInEach(holder: JsonMap, path: FieldPath, list: string, field: string): void {
    listAt(holder[list]).forEach((element, index) => {
      if (valueAt(element, field)) this.forbid([...path, list, index, field]);
    });
  }

  private forbid(path: FieldPath, name = String(path.at(-1))): void {
    if (valueAt(this.pod, ...path)) this.add(path, `${name} is not allowed`);
  }

  private allow(path: FieldPath, allowed: Allowed, noun: string): void {
    const value: Json | undefined = valueAt(this.pod, ...path);
    if (!value) return;
    const choices = Object.keys(allowed).filter((choice) => (allowed[choice] ?? 0) <= this.minor);
    if (choices.some((choice) => choice === value)) return;
    const advice = choices.length <= 4 ? ` (only ${listInWords(choices, 'or')})` : '';
    this.add(path, `the ${noun} ${showValue(value)} is not allowed${advice}`);
  }

  private add(path: FieldPath, demand: string): void {
    if (!isUnknownAt(this.pod, path)) this.violations.push({ path, demand });
  }
}
