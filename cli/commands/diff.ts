import { hasErrors } from '../../lib/engine/diagnostic';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import { plural } from '../../lib/text';
import { foldedLines } from '../check/folding';
import { type Arguments, type Command, EXIT, UsageError } from '../command-line/command';
import { compare } from '../diff/comparison';
import { diffJson } from '../diff/json';
import { diffMarkdown } from '../diff/markdown';
import { diffText } from '../diff/text';
import { asLines } from '../output/finding-lines';
import { jsonText } from '../output/json-text';
import { paintFor } from '../output/palette';
import { PATH_OPTIONS, renderArguments } from '../command-line/path-options';

const FORMATS = ['text', 'markdown', 'json'] as const;
const INCOMPLETE = 'The comparison may be incomplete: see the notes on the base.';

export const diff: Command = {
  name: 'diff',
  operands: '--base REV PATH...',
  summary: 'Show what a change does to the rendered objects.',
  options: {
    ...PATH_OPTIONS,
    base: { value: 'REV|DIR', help: 'The git revision, or the folder, to compare with' },
    format: { value: FORMATS.join('|'), help: 'The default is text' },
    'max-changes': { value: 'N', help: 'Fail if more objects than this are added, changed or removed' },
    all: { help: 'In text, name every object and cut no value short' },
  },
  run(args, terminal) {
    const [format, most] = [args.choice('format', FORMATS), mostChanges(args)];
    if (!args.has('base')) throw new UsageError('diff needs --base: a git revision such as HEAD, or a folder.');
    const rendering = renderArguments(args, terminal);
    const { diagnostics } = rendering;
    const comparison = compare(rendering);
    const count = comparison?.changes.length ?? 0;
    const excess =
      count > most ? `The change reaches ${plural(count, 'object')}, and --max-changes is ${most}.` : undefined;
    const caveat = diagnostics.some(({ rule }) => rule === INPUT_RULES.incompleteBase.id) ? [INCOMPLETE] : [];
    const writers = {
      text: () => (comparison ? diffText(comparison, paintFor(terminal), args.has('all')) + asLines(caveat) : ''),
      markdown: () => diffMarkdown(comparison, diagnostics, caveat.concat(excess ?? [])),
      json: () => jsonText(diffJson(comparison, diagnostics)),
    };
    const verdict = comparison ? excess : 'Errors prevent a comparison.';
    terminal.stderr(asLines(foldedLines(diagnostics)));
    terminal.stdout(writers[format]());
    if (verdict !== undefined) terminal.stderr(`precast: ${verdict}\n`);
    return hasErrors(diagnostics) || verdict !== undefined ? EXIT.errors : EXIT.fine;
  },
};

function mostChanges(args: Arguments): number {
  const given = args.value('max-changes');
  if (given === undefined) return Infinity;
  if (!/^\d+$/.test(given)) throw new UsageError(`--max-changes must be a whole number, not "${given}".`);
  return Number(given);
}
