import { parseYaml } from '../../lib/yaml/read';
import { splitStream } from '../../lib/yaml/stream';

/** The documents of a stream that are not empty. */
export function parseYamlStream(stream) {
  return splitStream(stream)
    .map(({ text }) => parseYaml(text))
    .filter((value) => value !== null);
}
