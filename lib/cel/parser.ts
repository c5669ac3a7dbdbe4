// The library's one importer. A static import lets the bundler leave out its protobuf runtime, most of its load time.
import { parse } from '@bufbuild/cel';
import { fail } from './runtime/fault';

export type ParsedNode = NonNullable<ReturnType<typeof parse>['expr']>;

export function parseStandardSyntax(source: string): ParsedNode | undefined {
  try {
    return parse(source).expr;
  } catch (error) {
    if (error instanceof RangeError || !(error instanceof Error)) throw error;
    // The position is of rewritten text, and the list of expected tokens is that of the outermost rule.
    return fail(`syntax error: ${error.message.replace(/^<input>:\d+:\d+: | but expecting.*/gs, '')}`);
  }
}
