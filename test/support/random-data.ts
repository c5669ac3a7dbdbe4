// Random data and YAML, rich in what readers and writers get wrong.

export const words = (text) => text.split(' ');

export const AWKWARD_STRINGS = [
  ...'yes No on OFF y n ~ null true 0777 0o17 0X1F 0B1 -0o7 0o1_7 1_000 1e3 1e_3 089 .5 5. +1 -_1 .inf .NaN'.split(' '),
  ...'2026-01-02 2026-01-02T03:04:05Z 1:30 12:30:45 << = - -- --- ... ? : , # a#b a:b *a &a !a % @ ` | > [ ] { }'.split(
    ' ',
  ),
  ...['', ' ', ' a', 'a ', 'a: b', 'a #b', '- a', '? a', "it's", '"q"', 'back\\slash', '{{ .x }}', '${a.b}', 'a,b'],
  ...['a\nb', 'a\nb\n', 'a\n\nb\n\n', '\na', ' a\nb', 'a \nb', 'a\n  b\n', 'a\n# b\n', 'a\n---\n', 'a\r\nb', 'a\tb'],
  ...['\0', '\x1b[31m', '\x7f', '\x85', '\xa0', '\u2028', '\ufeff', 'żółć 日本語', '😀', '__proto__', 'constructor'],
  ...['name', 'registry.example.com/a:1.0', '--flag=1', '500m', '1Gi', '/bin/sh'],
];

const OTHER_SCALARS = [null, true, false, 0, -1, 80, 0.5, -2.25, 1e21, 1.5e-7, 9007199254740993n];

export function randomString(random) {
  return random.pick(AWKWARD_STRINGS) + (random.chance(0.3) ? random.pick(AWKWARD_STRINGS) : '');
}

export function randomMap(random, depth = 3) {
  return Object.fromEntries(random.some(4, () => [randomString(random), randomValue(random, depth - 1)]));
}

export function randomValue(random, depth = 3) {
  if (depth > 0 && random.chance(0.3)) return randomMap(random, depth);
  if (depth > 0 && random.chance(0.3)) return random.some(3, () => randomValue(random, depth - 1));
  return random.chance(0.7) ? randomString(random) : random.pick(OTHER_SCALARS);
}

const SPLICES = [
  ...' \n\n:-#"\'[]{},|>&*!?\t\\%',
  ': ',
  '- ',
  ' #',
  '\n  ',
  '\n- ',
  '|\n',
  '|-\n',
  '<<: ',
  '&a ',
  '*a',
];

/** The text with a few small cuts, insertions and repeats. */
export function mutatedText(random, text) {
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const [at, from] = [random.below(text.length + 1), random.below(text.length + 1)];
    const inserted = random.pick(['', random.pick(SPLICES), random.pick(SPLICES), text.slice(from, from + 12)]);
    text = text.slice(0, at) + inserted + text.slice(at + random.below(3));
  }
  return text;
}

/** The object with one of its values, at any depth, removed or replaced. */
export function mutatedValue(random, value) {
  const keys = value !== null && typeof value === 'object' ? Object.keys(value) : [];
  if (keys.length === 0 || random.chance(0.08)) return random.chance(0.15) ? undefined : randomValue(random, 1);
  const key = random.pick(keys);
  const child = mutatedValue(random, value[key]);
  if (!Array.isArray(value)) return { ...value, [key]: child };
  return child === undefined ? value.toSpliced(Number(key), 1) : value.with(Number(key), child);
}

/** FUZZ=100 runs every seeded test a hundred times as long, and SEED picks other inputs. */
export const fuzzRounds = (quick) => quick * Number(process.env.FUZZ ?? 1);
export const SEED = Number(process.env.SEED ?? 1);
