// A misspelt `precast.dev/input` or `skip` would quietly have an object applied or expanded.
import { annotationsOf, labelsOf } from '../kubernetes/object';
import { didYouMean, listInWords } from '../text';
import { CONSUMED, GENERATED_BY, INPUT, RULES, SKIP, SOURCE } from './annotations';
import { INPUT_RULES } from './engine-rules';
import type { PrecastFunction } from './function';
import type { Finding } from './outcome';
import type { Resource } from './resource';

const PREFIX = 'precast.dev/';
const WRITTEN_BY_ENGINE = [GENERATED_BY, SOURCE, CONSUMED];

/** Finds annotations in precast's name that it does not read, and its annotations written as labels. */
export function strayMarks(resources: Iterable<Resource>, functions: readonly PrecastFunction[]): Finding[] {
  const known = [INPUT, SKIP, RULES, ...functions.flatMap(({ annotations = [] }) => annotations)];
  const names = known.map((key) => key.slice(PREFIX.length));
  const findings: Finding[] = [];
  const report = (on: Resource, map: string, key: string, message: string): void => {
    findings.push({ rule: INPUT_RULES.strayMark, on, path: ['metadata', map, key], message });
  };
  for (const resource of resources) {
    for (const key in annotationsOf(resource.object)) {
      if (!key.startsWith(PREFIX) || known.includes(key) || WRITTEN_BY_ENGINE.includes(key)) continue;
      const advice = didYouMean(key.slice(PREFIX.length), names) || ` It reads ${listInWords(names)}.`;
      report(resource, 'annotations', key, `precast ignores the annotation ${key}.${advice}`);
    }
    for (const key in labelsOf(resource.object)) {
      if (known.includes(key)) {
        report(resource, 'labels', key, `${key} does nothing as a label. Make it an annotation.`);
      }
    }
  }
  return findings;
}
