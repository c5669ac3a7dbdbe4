// The YAML dialect. kubectl's reading is what reaches the cluster, and it is neither YAML 1.1 nor 1.2.

export type Scalar = null | boolean | number | bigint | string;

const spellings = (value: Scalar, words: string): [string, Scalar][] => words.split(' ').map((word) => [word, value]);
const WORDS = new Map([
  ...spellings(true, 'y Y yes Yes YES true True TRUE on On ON'),
  ...spellings(false, 'n N no No NO false False FALSE off Off OFF'),
  ...spellings(null, ' ~ null Null NULL'),
  ...spellings(NaN, '.nan .NaN .NAN'),
  ...spellings(Infinity, '.inf .Inf .INF +.inf +.Inf +.INF'),
  ...spellings(-Infinity, '-.inf -.Inf -.INF'),
]);
const LONGEST_WORD = 5;

/** A number starts with a character from the one to the other. */
const PLUS = 43;
const NINE = 57;
const NUMBER_CHARACTERS = /^[-+._\dA-Fa-fOoXx]+$/;
const SMALL_INTEGER = /^[1-9]\d{0,14}$/;
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|[1-9]\d*|0)$/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;

/** The value of an unquoted scalar. Dates and `1:30` stay strings. */
export function resolvePlain(text: string): Scalar {
  if (text.length <= LONGEST_WORD) {
    const word = WORDS.get(text);
    if (word !== undefined) return word;
  }
  const first = text.charCodeAt(0);
  if (first > NINE || first < PLUS || text.startsWith('._')) return text;
  if (!NUMBER_CHARACTERS.test(text)) return text;
  return SMALL_INTEGER.test(text) ? Number(text) : (resolveNumber(text.replaceAll('_', '')) ?? text);
}

function resolveNumber(text: string): number | bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits !== undefined) {
    const size = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    const value = sign === '-' ? -size : size;
    if (size <= Number.MAX_SAFE_INTEGER) return Number(value);
    if (value >= -(2n ** 63n) && value < 2n ** 63n) return value;
  }
  // Adding 0 turns -0 into 0.
  return FLOAT.test(text) && Number.isFinite(Number(text)) ? Number(text) + 0 : undefined;
}

/** Whether a scalar can be sent to a cluster: JSON has no infinity and no NaN. */
export function isSendable(value: Scalar): boolean {
  return typeof value !== 'number' || Number.isFinite(value);
}
