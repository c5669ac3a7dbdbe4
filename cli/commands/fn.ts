import { type Diagnostic, diagnose, hasErrors } from '../../lib/engine/diagnostic';
import { ENGINE_RULES } from '../../lib/engine/engine-rules';
import { type Command, EXIT, UsageError } from '../command-line/command';
import { crashMessage } from '../output/crash';
import { Collector } from '../input/collector';
import { Workspace } from '../input/workspace';
import { comesFromKpt } from '../krm/host';
import { type Answer, parseResourceList, type ResourceList, writeResourceList } from '../krm/resource-list';
import { asItCame, transform } from '../krm/transform';
import { findingLines } from '../output/finding-lines';
import { manifestText, manifestTexts } from '../output/manifests';
import { checkedNames } from '../command-line/path-options';
import type { Terminal } from '../system/terminal';

export const fn: Command = {
  name: 'fn',
  operands: '[NAME]',
  summary: 'Be a KRM function for kustomize or kpt: a ResourceList in and out.',
  options: {},
  run({ operands }, terminal) {
    if (operands.length > 1) throw new UsageError('fn takes one function, or "all". Choose several in the settings.');
    const only = checkedNames(operands);
    const collector = new Collector();
    const stream = new Workspace({ stdin: () => terminal.stdin() }).readStdin(collector);
    const list = stream === undefined ? undefined : parseResourceList(stream, collector);
    if (!list) {
      terminal.stderr(findingLines(collector.diagnostics));
      return EXIT.errors;
    }
    const answer = answerTo(list, collector, only, terminal);
    writeResourceList(answer, (text) => terminal.stdout(text));
    // kpt shows the results itself. kustomize never does, but passes stderr on.
    if (!list.items.some(({ value }) => comesFromKpt(value))) terminal.stderr(findingLines(answer.diagnostics));
    return hasErrors(answer.diagnostics) ? EXIT.errors : EXIT.fine;
  },
};

/** Whatever fails, the answer holds every item. */
function answerTo(list: ResourceList, collector: Collector, only: string[] | undefined, terminal: Terminal): Answer {
  const { apiVersion } = list;
  const refused = (why: Diagnostic): Answer => ({
    apiVersion,
    itemTexts: list.items.map(asItCame).map(manifestText),
    diagnostics: [why],
  });
  try {
    const { items, diagnostics } = transform(list, collector, { only });
    const { texts, refusal } = manifestTexts(items);
    return refusal ? refused(refusal) : { apiVersion, itemTexts: texts, diagnostics };
  } catch (error) {
    return refused(diagnose(ENGINE_RULES.internal, crashMessage(error, terminal.env)));
  }
}
