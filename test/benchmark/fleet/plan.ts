// The benchmark's fleet as data. It is also the chart's values.yaml. The same size gives the same bytes.

const TEAMS_PER_CLUSTER_QUEUE = 20;
const TEAMS_PER_VOLCANO_QUEUE = 10;
const TEAMS_PER_ROLE_GROUP = 10;
const QUEUES_PER_DEPARTMENT = 10;

const range = (count) => Array.from({ length: count }, (_, index) => index);
const numbered = (prefix, index) => `${prefix}-${String(index + 1).padStart(4, '0')}`;

export function planFleet(size) {
  const share = (teamsEach) => range(Math.ceil(size / teamsEach));
  return {
    clusterQueues: share(TEAMS_PER_CLUSTER_QUEUE).map(planClusterQueue),
    volcanoQueues: share(TEAMS_PER_VOLCANO_QUEUE).map(planVolcanoQueue),
    teams: range(size).map(planTeam),
  };
}

function planClusterQueue(index) {
  const cpu = 200 + 40 * (index % 5);
  return { name: numbered('group', index), cpu, memory: `${4 * cpu}Gi`, gpus: 64 };
}

// A department under root, then up to nine leaves that together fit inside it.
function planVolcanoQueue(index) {
  const department = numbered('department', Math.floor(index / QUEUES_PER_DEPARTMENT));
  return index % QUEUES_PER_DEPARTMENT === 0
    ? { name: department, parent: 'root', guarantee: 100, deserved: 200, capability: 400 }
    : { name: numbered('batch', index), parent: department, guarantee: 10, deserved: 20, capability: 80 };
}

function planTeam(index) {
  const team = {
    name: numbered('team', index),
    group: numbered('group', Math.floor(index / TEAMS_PER_CLUSTER_QUEUE)),
    costCenter: `cc-${1000 + ((index * 37) % 900)}`,
    apps: [planApp('api', index), planApp('worker', index + 1)],
  };
  return index % TEAMS_PER_ROLE_GROUP === 0 ? { ...team, inference: planInference(index) } : team;
}

function planApp(name, index) {
  const memory = 128 * (1 + (index % 4));
  return {
    name,
    version: `${1 + (index % 3)}.${index % 17}.${index % 7}`,
    replicas: 1 + (index % 5),
    resources: {
      requests: { cpu: `${100 + 50 * (index % 6)}m`, memory: `${memory}Mi` },
      limits: { memory: `${2 * memory}Mi` },
    },
  };
}

function planInference(index) {
  return {
    model: numbered('model', index),
    roles: [
      { name: 'prefill', replicas: 2, size: 2, tp: 4, maxRunning: 2048 },
      { name: 'decode', replicas: 1, size: 4, tp: 8, maxRunning: 4096 },
    ],
  };
}

export function finalCounts({ teams, clusterQueues, volcanoQueues }) {
  const apps = teams.flatMap((team) => team.apps);
  const roles = teams.flatMap((team) => team.inference?.roles ?? []);
  return {
    ClusterQueue: clusterQueues.length,
    Deployment: apps.length,
    LeaderWorkerSet: roles.length,
    LimitRange: teams.length,
    LocalQueue: teams.length,
    Namespace: teams.length,
    Queue: volcanoQueues.length,
    ResourceFlavor: 1,
    Service: teams.length,
    VerticalPodAutoscaler: apps.length,
  };
}
