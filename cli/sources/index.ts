import { groupBy, unique } from '../../lib/collections';
import type { ParsedDocument } from '../../lib/engine/manifest';
import { joined, parseStream } from '../input/documents';
import { sortDocuments, type SortedDocuments } from '../input/sorting';
import type { Source, SourceInput } from '../input/source';
import { STDIN, type Workspace } from '../input/workspace';
import { folder } from './folder';
import { kustomization } from './kustomization';

const stdin: Source = {
  accepts: (given) => given === '-',
  read: (_, workspace) => parseStream(workspace.readStdin(), STDIN),
};

/** A PATH goes to the first source that accepts it. */
const SOURCES: readonly Source[] = [stdin, kustomization, folder];

export interface Input extends SortedDocuments {
  readonly wired: readonly ParsedDocument[];
  readonly finishers: readonly NonNullable<SourceInput['finish']>[];
}

export function readPaths(paths: readonly string[], workspace: Workspace): Input {
  const bySource = groupBy(unique(paths), (given) => SOURCES.find((source) => source.accepts(given, workspace)));
  const inputs = SOURCES.filter((source) => bySource.has(source)).map((source) =>
    source.read(bySource.get(source) ?? [], workspace),
  );
  return {
    ...sortDocuments(joined(inputs)),
    wired: inputs.flatMap(({ wired = [] }) => wired),
    finishers: inputs.flatMap(({ finish }) => finish ?? []),
  };
}
