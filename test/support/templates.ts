import { execute, textOfPiece } from '../../lib/go-template/execute';
import { Budget } from '../../lib/go-template/limits';
import { parseGoTemplate } from '../../lib/go-template/parse';
import { TemplateError } from '../../lib/go-template/syntax';

export const VALUES = {
  name: 'Qwen-3',
  note: ' a "b" <c> & d\\e ',
  lines: 'one\ntwo',
  digits: '12',
  blank: '',
  word: 'größe',
  count: 4,
  zero: 0,
  share: 0.85,
  on: true,
  off: false,
  list: ['a', 'b', 'c'],
  numbers: [3, 1, 2],
  none: [],
  map: { zone: 'b', pool: 'gpu', 'example.com/team': 'ml' },
  items: [
    { name: 'sql', rank: 8 },
    { name: 'chat', rank: 16 },
  ],
  deep: { er: { est: 'x' } },
};

export function rendered(source, data = VALUES, parse = parseGoTemplate) {
  return execute(parse(source), data, new Budget()).map(textOfPiece).join('');
}

/** `LINE: message`, or undefined if it renders. Any other error is a bug, and is thrown on. */
export function refusal(source, data = VALUES, parse = parseGoTemplate) {
  try {
    rendered(source, data, parse);
    return undefined;
  } catch (error) {
    if (!(error instanceof TemplateError)) {
      throw new Error(`${JSON.stringify(source.slice(0, 300))}: ${error.stack}`, { cause: error });
    }
    return `${error.line}: ${error.message}`;
  }
}
