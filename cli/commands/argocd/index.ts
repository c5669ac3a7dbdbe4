import { underPolicy } from '../../../lib/engine/reporter';
import type { Command } from '../../command-line/command';
import { deliver, printStream } from '../../output/manifests';
import { renderRequest } from '../../rendering';
import { UsageError } from '../../system/errors';
import { requestFromEnvironment } from './parameters';
import { withWaves } from './waves';

export const argocd: Command = {
  name: 'argocd',
  operands: '',
  summary: "Be Argo CD's plugin: render the current folder as its environment says.",
  options: {},
  *run({ operands }, terminal) {
    if (operands.length > 0) {
      throw new UsageError("argocd takes no path: Argo CD starts it in the Application's folder.");
    }
    const rendering = yield* renderRequest(requestFromEnvironment(terminal.env));
    const { objects, findings } = withWaves(rendering.objects);
    const warnings = rendering.plan ? underPolicy(findings, rendering.plan) : [];
    return deliver({ findings: rendering.findings.concat(warnings), objects }, terminal, printStream(terminal));
  },
};
