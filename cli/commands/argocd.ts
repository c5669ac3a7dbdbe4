import { requestFromEnvironment } from '../argocd/parameters';
import { withQueueWaves } from '../argocd/queue-waves';
import { type Command, UsageError } from '../command-line/command';
import { deliver, printStream } from '../output/delivery';
import { renderRequest } from '../rendering';

export const argocd: Command = {
  name: 'argocd',
  operands: '',
  summary: "Be Argo CD's plugin: render the current folder as its environment says.",
  options: {},
  run({ operands }, terminal) {
    if (operands.length > 0) {
      throw new UsageError("argocd takes no path: Argo CD starts it in the Application's folder.");
    }
    const { diagnostics, objects } = renderRequest(requestFromEnvironment(terminal.env));
    return deliver({ diagnostics, objects: withQueueWaves(objects) }, terminal, printStream(terminal));
  },
};
