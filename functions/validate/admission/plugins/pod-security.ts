// Which standard a namespace's labels ask for. Follows k8s.io/pod-security-admission v0.34.3, admission/.
import { flatMapped, unique } from '../../../../lib/collections';
import type { Rule } from '../../../../lib/function';
import { type JsonMap, showValue } from '../../../../lib/json';
import { labelOf } from '../../../../lib/kubernetes/object';
import { isUnknown } from '../../../../lib/kubernetes/unknown';
import { didYouMean, listInWords } from '../../../../lib/text';
import type { Objection, Request } from '../request/request';
import { ADMISSION } from '../request/rules';
import { type Standard, violationsOf } from './pod-security-standards';

/** The keys of a mode's two labels. */
type Mode = Readonly<Record<'level' | 'version', string>>;

const PREFIX = 'pod-security.kubernetes.io/';
const modeOf = (name: string): Mode => ({ level: PREFIX + name, version: `${PREFIX}${name}-version` });
const ENFORCE = modeOf('enforce');
const WARN = modeOf('warn');
const LABELS = [ENFORCE, WARN, modeOf('audit')].flatMap(({ level, version }) => [level, version]);
const LEVELS = ['privileged', 'baseline', 'restricted'];
const VERSION = /^(?:latest|v1\.(0|[1-9]\d*))$/;

export function podSecurityLabelObjections({ object, old }: Request): Objection[] {
  return flatMapped(LABELS, (key) => {
    const value = labelOf(object, key);
    if (value === undefined || value === labelOf(old, key) || isUnknown(value)) return [];
    const isVersion = key.endsWith('-version');
    if (isVersion ? VERSION.test(value) : LEVELS.includes(value)) return [];
    const advice = isVersion
      ? 'latest, or a release such as v1.33.'
      : `${listInWords(LEVELS, 'or')}.${didYouMean(value, LEVELS)}`;
    const message = `${showValue(value)} is no Pod Security ${isVersion ? 'version' : 'level'}. Use ${advice}`;
    return [{ rule: ADMISSION.podSecurityLabel, path: ['metadata', 'labels', key], message }];
  });
}

/** `latest` is the cluster's minor release. What is refused is not also warned of. */
export function podSecurityObjections(pod: JsonMap, namespace: JsonMap | undefined, latest: number): Objection[] {
  const judge = (mode: Mode, rule: Rule, verb: string): Objection[] => {
    const standard = standardOf(namespace, mode, latest);
    const violations = standard ? violationsOf(pod, standard) : [];
    if (!standard || !violations[0]) return [];
    const version = standard.minor < latest ? ` of v1.${standard.minor}` : '';
    const demands = unique(violations.map(({ demand }) => demand)).join('; ');
    const message = `The namespace ${verb} the Pod Security level ${standard.level}${version}: ${demands}.`;
    return [{ rule, path: violations[0].path, message }];
  };
  const refusals = judge(ENFORCE, ADMISSION.podSecurity, 'enforces');
  return refusals.length > 0 ? refusals : judge(WARN, ADMISSION.podSecurityWarning, 'warns of what breaks');
}

function standardOf(namespace: JsonMap | undefined, mode: Mode, latest: number): Standard | undefined {
  const level = labelOf(namespace, mode.level);
  if (level !== 'baseline' && level !== 'restricted') return undefined;
  const written = labelOf(namespace, mode.version);
  if (written === undefined) return { level, minor: latest };
  const version = VERSION.exec(written);
  return version ? { level, minor: Math.min(Number(version[1] ?? latest), latest) } : undefined;
}
