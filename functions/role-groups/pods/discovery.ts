// The file that tells stateful pods each other's addresses.
// Follows rbg v0.8.0-alpha.5, pkg/discovery/config_builder.go.
import { type Json, type JsonMap, listAt, stringAt, withValue } from '../../../lib/json';
import { compareText } from '../../../lib/text';
import { resolvePlain } from '../../../lib/yaml/scalar';
import { toYaml } from '../../../lib/yaml/write';
import type { Group } from '../spec/group';
import { serviceName, workloadName } from '../spec/names';
import type { GroupReporter } from '../spec/reporter';
import type { Role } from '../spec/role';
import { RULES } from '../spec/rules';

const FILE = 'config.yaml';
const MOUNT = { name: 'rbg-cluster-config', mountPath: '/etc/rbg', readOnly: true };
/** The API server's limit on a ConfigMap's data. */
const MOST_BYTES = 1_048_576;
const LEAST_BYTES_PER_LINE = 12;

/** The data of the ConfigMap, for the stateful roles. */
export function discoveryData(group: Group, roles: readonly Role[], reporter: GroupReporter): JsonMap {
  const lines = roles.reduce(
    (sum, role) => sum + role.replicas * (1 + role.field.at('servicePorts').elements.length),
    0,
  );
  const text = lines * LEAST_BYTES_PER_LINE > MOST_BYTES ? undefined : asControllerWrites(configOf(group, roles));
  if (text === undefined || text.length > MOST_BYTES) {
    const largest = roles.reduce((a, b) => (b.replicas > a.replicas ? b : a));
    const message = `the discovery ConfigMap lists every replica, and would pass the limit of ${MOST_BYTES} bytes. Use fewer replicas.`;
    reporter.forRole(largest.name)(RULES.limit, largest.field.at('replicas'), message);
  }
  return { [FILE]: text };
}

/** `toYaml` quotes whatever might pass for a number, such as the name `70b`. The controller quotes only what is one. */
function asControllerWrites(config: JsonMap): string {
  return toYaml(config).replace(/"(\d[\w-]*[a-z][\w-]*)"/g, (quoted, name: string) =>
    resolvePlain(name) === name ? name : quoted,
  );
}

function configOf(group: Group, roles: readonly Role[]): JsonMap {
  return {
    group: { name: group.name, roles: roles.map(({ name }) => name), size: roles.length },
    roles: sortedMap(roles.map((role) => [role.name, { instances: instancesOf(group, role), size: role.replicas }])),
  };
}

function instancesOf(group: Group, role: Role): JsonMap[] {
  const workload = workloadName(group, role);
  // A LeaderWorkerSet makes a Service of its own name, and only that one gives its leaders addresses.
  const domain = role.kind === 'LeaderWorkerSet' ? workload : serviceName(group, role);
  const named = role.field.at('servicePorts').elements.map((entry): [string, Json] => {
    const port = entry.at('port').number ?? 0;
    return [entry.at('name').text?.replaceAll('-', '_') || `port${port}`, port];
  });
  const ports = named.length > 0 ? sortedMap(named) : undefined;
  return Array.from({ length: role.replicas }, (_, index) => ({ address: `${workload}-${index}.${domain}`, ports }));
}

/** In the order of the controller's YAML library, which compares runs of digits as numbers. */
function sortedMap(entries: [string, Json][]): JsonMap {
  // It also puts "_" before the digits, where "!" is.
  const padded = (key: string): string =>
    key.replace(/\d+/g, (digits) => digits.padStart(20, '0')).replaceAll('_', '!');
  return Object.fromEntries(entries.sort(([a], [b]) => compareText(padded(a), padded(b))));
}

export function withDiscoveryMount(container: JsonMap): JsonMap {
  const mounts = listAt(container.volumeMounts);
  const has = mounts.some(
    (each) => stringAt(each, 'name') === MOUNT.name && stringAt(each, 'mountPath') === MOUNT.mountPath,
  );
  return has ? container : withValue(container, ['volumeMounts'], [...mounts, MOUNT]);
}

export function withDiscoveryVolume(podSpec: JsonMap, group: Group): JsonMap {
  const volumes = listAt(podSpec.volumes);
  if (volumes.some((volume) => stringAt(volume, 'name') === MOUNT.name)) return podSpec;
  const configMap = { name: group.name, items: [{ key: FILE, path: FILE }] };
  return withValue(podSpec, ['volumes'], [...volumes, { name: MOUNT.name, configMap }]);
}
