// The vocabulary in which the API server's rules are written: small checks that nest as the data does.
import type { Rule } from '../../../../lib/function';
import { isList, isMap, type Json, type JsonMap, showValue, stringAt } from '../../../../lib/json';
import { Passed } from '../../../../lib/recurring';
import { notOneOf } from '../../../../lib/schema/constraints';
import { listInWords } from '../../../../lib/text';
import type { Check } from './cursor';

/** A field that is not optional, or whose empty string is a value: a pointer, in the server's Go types. */
interface MarkedCheck {
  readonly check: Check;
  readonly presence: 'required' | 'pointer';
}

export type FieldTable = Readonly<Record<string, Check | MarkedCheck>>;

export const anything: Check<unknown> = () => undefined;

export function required(check: Check = anything): MarkedCheck {
  return { check, presence: 'required' };
}

export function evenIfEmpty(check: Check): MarkedCheck {
  return { check, presence: 'pointer' };
}

/** Whether a field says anything. The server cannot tell an empty string or list from an absent one. */
export function isSet(value: Json | undefined): boolean {
  return value !== undefined && value !== '' && !(isList(value) && value.length === 0);
}

/** Checks the fields of a map, each by itself, then `together`. */
export function fields(table: FieldTable, ...together: readonly Check<JsonMap>[]): Check {
  const entries = new Map(Object.entries(table));
  const needed = Object.keys(table).filter(
    (key) => typeof table[key] === 'object' && table[key].presence === 'required',
  );
  const [before, after] = [all(...needed.map(presence)), all(...together)];
  return (map, at) => {
    if (!isMap(map)) return;
    before(map, at);
    for (const key in map) {
      const entry = entries.get(key);
      const value = map[key];
      if (entry === undefined || value === undefined) continue;
      const isPlain = typeof entry === 'function';
      if (value !== '' || (!isPlain && entry.presence === 'pointer')) {
        at.enter(key, value, isPlain ? entry : entry.check);
      }
    }
    after(map, at);
  };
}

function presence(key: string): Check<JsonMap> {
  return (map, at) => {
    if (!isSet(map[key])) at.report(`The field "${key}" is required, and may not be empty.`, key);
  };
}

/** A map that needs these fields, whatever they hold. */
export function having(...keys: readonly string[]): Check {
  return fields(Object.fromEntries(keys.map((key) => [key, required()])));
}

/** Checks each element of a list, then the elements `together`. */
export function each(check: Check, ...together: readonly Check<readonly Json[]>[]): Check {
  const whole = all(...together);
  return (list, at) => {
    if (!isList(list)) return;
    for (let index = 0; index < list.length; index++) at.enter(index, list[index] ?? null, check);
    whole(list, at);
  };
}

/** Checks the keys and values of a map whose keys the user chooses. */
export function entries(keyCheck: Check, valueCheck: Check = anything): Check {
  return (map, at) => {
    if (!isMap(map)) return;
    for (const key in map) {
      at.enter(key, key, keyCheck);
      at.enter(key, map[key] ?? null, valueCheck);
    }
  };
}

/** A chain of calls, since a loop would make an iterator each time, until V8 has optimised it. */
export function all<Value>(...checks: readonly Check<Value>[]): Check<Value> {
  if (checks.length === 0) return anything;
  return checks.reduce((first, second) => (value, at) => {
    first(value, at);
    second(value, at);
  });
}

/** Gives a rule to what a check finds, unless a check further in gives another. */
export function under<Value>(rule: Rule, check: Check<Value>): Check<Value> {
  return (value, at) => {
    const outer = at.rule;
    at.rule = rule;
    check(value, at);
    at.rule = outer;
  };
}

/** As `under`, for a check that reads nothing but its value. A recurring value that has passed is not checked again. */
export function onceUnder(rule: Rule, check: Check): Check {
  const passed = new Passed();
  const ruled = under(rule, check);
  return (value, at) => {
    if (passed.has(value)) return;
    const before = at.faultCount;
    ruled(value, at);
    if (at.faultCount === before) passed.add(value);
  };
}

/** Reports `message` at `steps` when a map is `wrong`. */
export function refuse(wrong: (map: JsonMap) => boolean, message: string, ...steps: readonly string[]): Check<JsonMap> {
  return (map, at) => {
    if (wrong(map)) at.report(message, ...steps);
  };
}

export function when(holds: (map: JsonMap) => boolean, check: Check<JsonMap>): Check<JsonMap> {
  return (map, at) => {
    if (holds(map)) check(map, at);
  };
}

/** Fields that may not be set. `reason` ends the sentence: "... is not allowed on an init container". */
export function forbid(keys: readonly string[], reason: string): Check<JsonMap> {
  return (map, at) => {
    for (const key of keys) {
      if (isSet(map[key])) at.report(`The field "${key}" is not allowed ${reason}; remove it.`, key);
    }
  };
}

function choice(keys: readonly string[], least: 0 | 1): Check<JsonMap> {
  return (map, at) => {
    let count = 0;
    for (const key in map) if (keys.includes(key) && isSet(map[key])) count++;
    if (count < least) at.report(`One of ${listInWords(keys, 'or')} is required.`);
    if (count < 2) return;
    const set = keys.filter((key) => isSet(map[key]));
    at.report(`Only one of ${listInWords(set)} may be set.`, ...set.slice(1, 2));
  };
}

export const exactlyOne = (...keys: readonly string[]): Check<JsonMap> => choice(keys, 1);
export const atMostOne = (...keys: readonly string[]): Check<JsonMap> => choice(keys, 0);

/** The value of `tag` says which one of the `members` is set. A value with no member has undefined. */
export function union(tag: string, members: Readonly<Record<string, string | undefined>>): Check<JsonMap> {
  const cases = Object.entries(members).map(([value, member]) => {
    const others = Object.values(members).flatMap((other) => (other && other !== member ? other : []));
    const check = all(having(...(member ? [member] : [])), forbid(others, `with the ${tag} ${value}`));
    return when((map) => map[tag] === value, check);
  });
  return fields({ [tag]: required(oneOf(...Object.keys(members))) }, ...cases);
}

/** No two elements have the same `identity`. By default that is the text in `field`. */
export function distinct(
  field: string,
  identity = (element: Json): string | undefined => stringAt(element, field),
): Check<readonly Json[]> {
  return (list, at) => {
    if (list.length < 2) return;
    const seen = new Set<string>();
    list.forEach((element, index) => {
      const key = identity(element);
      if (!key) return;
      if (seen.has(key)) {
        const message = `Duplicate ${field} ${showValue(key)}; each must be unique.`;
        at.report(message, index, ...(isMap(element) ? [field] : []));
      }
      seen.add(key);
    });
  };
}

export function atMost(count: number): Check<readonly Json[]> {
  return (list, at) => {
    if (list.length > count) at.report(`This has ${list.length} elements; the limit is ${count}.`);
  };
}

export const wildcardAlone: Check<readonly Json[]> = (list, at) => {
  if (list.length > 1 && list.includes('*')) at.report('"*" matches everything, so it must be the only element.');
};

export function orWildcard(check: Check): Check {
  return (value, at) => {
    if (value !== '*') check(value, at);
  };
}

export function oneOf(...allowed: readonly string[]): Check {
  return (value, at) => {
    if (typeof value === 'string' && !allowed.includes(value)) at.report(notOneOf(value, allowed));
  };
}

export function range(least: number, most = Infinity): Check {
  return (value, at) => {
    if ((typeof value !== 'number' && typeof value !== 'bigint') || (value >= least && value <= most)) return;
    at.report(
      `${value} is out of range; it must be ${most === Infinity ? `at least ${least}` : `from ${least} to ${most}`}.`,
    );
  };
}

/** Checks a string. `fault` gives what is wrong, worded to follow the value. */
export function text(noun: string, fault: (text: string) => string | undefined): Check {
  return (value, at) => {
    const wrong = typeof value === 'string' ? fault(value) : undefined;
    if (wrong !== undefined) at.report(`The ${noun} ${showValue(value)} ${wrong}.`);
  };
}

export function matching(noun: string, pattern: RegExp, wrong: string): Check {
  return text(noun, (value) => (pattern.test(value) ? undefined : wrong));
}
