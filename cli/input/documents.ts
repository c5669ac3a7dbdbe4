// From bytes to documents. One that does not parse is reported, and the others are still read.
import { PIPELINE } from '../../functions/pipeline';
import { type Finding, findingOf } from '../../lib/engine/finding';
import type { Origin, ParsedDocument } from '../../lib/engine/manifest';
import { INPUT_RULES } from '../../lib/engine/rules';
import type { Json } from '../../lib/json';
import { discreetSyntaxMessage, mayHoldSecret } from '../../lib/kubernetes/secrets';
import { errorAt, YamlError } from '../../lib/yaml/error';
import { parseYaml } from '../../lib/yaml/read';
import { type DocumentText, inStream, isJsonObject, splitStream } from '../../lib/yaml/stream';

export interface Documents {
  readonly documents: readonly ParsedDocument[];
  readonly findings: readonly Finding[];
}

export function joined(parts: readonly Documents[]): Documents {
  return {
    documents: parts.flatMap(({ documents }) => documents),
    findings: parts.flatMap(({ findings }) => findings),
  };
}

/** The text of a file however it was saved: no BOM, LF line ends, a final newline. */
export function decodeText(bytes: Buffer, file: string): string | Finding {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
    return text.endsWith('\n') ? text : `${text}\n`;
  } catch {
    const lossy = bytes.toString();
    const message = 'This is neither UTF-8 nor UTF-16. Save the file as UTF-8.';
    return syntaxFinding(errorAt(lossy, lossy.indexOf('\ufffd'), message), { file });
  }
}

/** As YAML defines it: by a BOM, or by the zero byte of an ASCII first character. */
function encodingOf([first, second]: Buffer): string {
  if (first === 0xfe || first === 0) return 'utf-16be';
  return first === 0xff || second === 0 ? 'utf-16le' : 'utf-8';
}

/** A finding in place of the text says why there is none. */
export function parseStream(stream: string | Finding, file: string): Documents {
  if (typeof stream !== 'string') return { documents: [], findings: [stream] };
  const documents: ParsedDocument[] = [];
  const findings: Finding[] = [];
  splitStream(stream).forEach((written, index) => {
    try {
      const { object, document } = parseOrRepair(written);
      // JSON is written out as block YAML: kubectl and kpt change their ways when they see it.
      const text = isJsonObject(document.text) ? undefined : document.text;
      if (object !== null) documents.push({ object, text, origin: { file, index, document } });
    } catch (error) {
      findings.push(syntaxFinding(error, { file, index, document: written }));
    }
  });
  return { documents, findings };
}

function parseOrRepair(document: DocumentText): { object: Json; document: DocumentText } {
  try {
    return { object: parseYaml(document.text), document };
  } catch (error) {
    const [text] = PIPELINE.flatMap((each) => each.repairText?.(document.text) ?? []);
    if (text === undefined) throw error;
    return { object: parseYaml(text), document: { ...document, text } };
  }
}

/** Rethrows anything but a YamlError. Without a document, the error's line counts from the start of the file. */
export function syntaxFinding(error: unknown, { file, index, document }: Origin): Finding {
  if (!(error instanceof YamlError)) throw error;
  const { line, column } = error;
  const source = document?.text.split('\n', line).at(-1) ?? '';
  const isSecret = mayHoldSecret(document?.text ?? '');
  const message = isSecret ? discreetSyntaxMessage(error.message, source) : error.message;
  const position = document
    ? { ...inStream(document, error), excerpt: isSecret ? undefined : source }
    : { line, column };
  const place = file === undefined ? undefined : { file, index, ...position };
  return { ...findingOf(INPUT_RULES.syntax, message), place };
}
