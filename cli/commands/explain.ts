import { hasErrors, identityOf } from '../../lib/engine/diagnostic';
import { foldedLines } from '../check/folding';
import { type Command, EXIT } from '../command-line/command';
import { Story } from '../explain/story';
import { findTarget, parseTarget } from '../explain/target';
import { storyText } from '../explain/text';
import { asLines, printable } from '../output/finding-lines';
import { paintFor } from '../output/palette';
import { PATH_OPTIONS, renderArguments } from '../command-line/path-options';

export const explain: Command = {
  name: 'explain',
  operands: 'KIND/NAME PATH...',
  summary: 'Say where an object came from, or what became of it.',
  options: {
    ...PATH_OPTIONS,
    namespace: { value: 'NS', help: "The object's namespace, and that of namespaced objects that have none" },
    all: { help: 'Name every object that it leads to' },
  },
  run(args, terminal) {
    const [word, ...paths] = args.operands;
    const target = parseTarget(word, args.value('namespace'));
    const { run, plan, diagnostics } = renderArguments(args, terminal, { paths });
    const found = run ? findTarget(target, run.entries, run.view) : 'Nothing is explained until the input can be read.';
    const entry = typeof found === 'string' ? undefined : found;
    if (run && plan && entry) {
      terminal.stdout(storyText(new Story(run, plan, args.has('all')).chaptersOn(entry), paintFor(terminal)));
    }
    // Any error may be why an object is missing. Milder findings matter here only if they are on this object.
    const own = entry && identityOf(entry.resource);
    const relevant = diagnostics.filter(({ severity, object }) => severity === 'error' || identityOf(object) === own);
    terminal.stderr(
      asLines(foldedLines(relevant).concat(typeof found === 'string' ? `precast: ${printable(found)}` : [])),
    );
    return entry && !hasErrors(diagnostics) ? EXIT.fine : EXIT.errors;
  },
};
