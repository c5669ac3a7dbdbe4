// Reads a kustomization and all that it refers to, with precast's own wiring taken out.
import { existsSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { SETTINGS_KIND } from '../../../functions/settings-schema';
import { type Finding, findingOf, hasErrors } from '../../../lib/engine/finding';
import type { ParsedDocument } from '../../../lib/engine/manifest';
import { INPUT_RULES } from '../../../lib/engine/rules';
import type { FieldPath } from '../../../lib/field-path';
import {
  entriesOf,
  isList,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  stringAt,
  withValue,
} from '../../../lib/json';
import { annotationOf } from '../../../lib/kubernetes/object';
import { parseYaml, YamlError } from '../../../lib/yaml/read';
import { toYaml } from '../../../lib/yaml/write';
import { type Documents, parseStream } from '../../input/documents';
import { isPrecasts, KUSTOMIZATION_NAMES, MARKER_KIND } from '../../input/sorting';
import { unfetchedSubmodule } from '../../input/submodules';
import type { Workspace } from '../../input/workspace';
import { realPathOf } from '../../system/paths';

/** Fields whose entries are files or other kustomizations. */
export const RESOURCE_FIELDS = ['resources', 'bases', 'components'];
/** The same, but an entry may also be inline YAML. */
export const PLUGIN_FIELDS = ['generators', 'transformers', 'validators'];
/** Keys under which a kustomization or a built-in plugin names a file. kustomize ignores their case. */
const FILE_KEY = /^(?:paths?|files|envs?|crds|configurations|patchesStrategicMerge|targetFilePath)$/iu;
const PLAIN_FIELDS = ['apiVersion', 'kind', 'metadata', 'resources'];
const FUNCTION_ANNOTATION = 'config.kubernetes.io/function';
const INLINE = /\n|^\s*\{/;
const REMOTE = /^(?:[a-z][\w+.-]*::?\/\/|git::|[\w.-]+@[\w.-]+:|github\.com[:/])/i;

export interface Kustomization {
  /** Its real path: kustomize follows a link before it follows `..`. */
  readonly folder: string;
  readonly file: string;
  /** As it is written. */
  readonly parsed: ParsedDocument;
  /** Without precast's transformer and its guard, and with each folder named by its real path. */
  readonly content: JsonMap;
  /** The manifest files and kustomizations that it lists as resources, in order. */
  readonly resources: readonly (string | Kustomization)[];
  /** Everything else that kustomize would open. */
  readonly needs: readonly (string | Kustomization)[];
  /** Precast's transformers, here and below. */
  readonly settings: readonly ParsedDocument[];
}

function kustomizationsIn(folder: string): string[] {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).filter((file) => existsSync(file));
}

export function kustomizationIn(folder: string): string | undefined {
  return kustomizationsIn(folder)[0];
}

/** The manifest files of a kustomization that does nothing but list them. Undefined for any other. */
export function plainFilesOf({ content, resources }: Kustomization): string[] | undefined {
  const isUnused = (value: Json): boolean => value === null || (isList(value) && value.length === 0);
  if (!entriesOf(content).every(([key, value]) => PLAIN_FIELDS.includes(key) || isUnused(value))) return undefined;
  const lists = resources.map((each) => (typeof each === 'string' ? [each] : plainFilesOf(each)));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

/** One kustomization while it is read. */
interface Reading {
  readonly folder: string;
  readonly parsed: ParsedDocument;
  /** Real paths, from the top. */
  readonly ancestors: readonly string[];
  readonly needs: (string | Kustomization)[];
  readonly settings: ParsedDocument[];
}

/** With an error among the findings, the kustomization may be missing or incomplete. */
export function readKustomization(
  folder: string,
  workspace: Workspace,
): { readonly kustomization?: Kustomization; readonly findings: readonly Finding[] } {
  const reader = new KustomizationReader(workspace);
  return { kustomization: reader.read(folder), findings: reader.findings };
}

class KustomizationReader {
  readonly findings: Finding[] = [];

  constructor(private readonly workspace: Workspace) {}

  read(path: string, ancestors: readonly string[] = []): Kustomization | undefined {
    const folder = realPathOf(path);
    const [file = join(folder, 'kustomization.yaml'), rival] = kustomizationsIn(folder);
    const read = this.workspace.readDocuments(file);
    const [parsed = { object: null, origin: { file: this.workspace.nameOf(file) } }] = this.noted(read);
    if (hasErrors(read.findings)) return undefined;
    const real = realPathOf(file);
    const reading: Reading = { folder, parsed, ancestors: [...ancestors, real], needs: [], settings: [] };
    if (ancestors.includes(real)) this.report(reading, [], 'This kustomization includes itself. Break the cycle.');
    else if (rival) this.report(reading, [], `${basename(rival)} is in this folder too. Keep one of the two.`);
    else if (!isMap(parsed.object)) this.report(reading, [], 'A kustomization must be a map, with `resources` in it.');
    else return this.follow(reading, file);
    return undefined;
  }

  private follow(reading: Reading, file: string): Kustomization {
    const { folder, parsed, needs, settings } = reading;
    this.checkSpelling(reading);
    let content = mapAt(parsed.object);
    const resources = RESOURCE_FIELDS.filter((each) => content[each] !== undefined).flatMap((field) => {
      const entries = this.entriesOf(reading, field);
      const opened = entries.map((entry, index) => this.open(reading, [field, index], entry));
      content = { ...content, [field]: entries.map((entry, index) => withoutLinks(entry, opened[index], folder)) };
      return opened.flatMap((each) => each ?? []);
    });
    for (const field of PLUGIN_FIELDS.filter((each) => content[each] !== undefined)) {
      content = withValue(content, [field], this.foreignPlugins(reading, field));
    }
    this.noteFiles(reading, parsed.object);
    const below = resources.flatMap((each) => (typeof each === 'string' ? [] : each.settings));
    for (const transformer of below) {
      const message =
        'precast is wired into a base. kustomize would run it before the overlay, and precast runs it after. Move it to the top overlay.';
      this.findings.push(findingOf(INPUT_RULES.wiring, message, transformer));
    }
    return { folder, file, parsed, content, resources, needs, settings: settings.length > 0 ? settings : below };
  }

  /** kustomize would obey `Resources` too, and so follow entries that were never looked at here. */
  private checkSpelling(reading: Reading): void {
    for (const [key] of entriesOf(mapAt(reading.parsed.object))) {
      const meant = [...RESOURCE_FIELDS, ...PLUGIN_FIELDS].find((field) => new RegExp(`^${field}$`, 'iu').test(key));
      if (meant !== undefined && meant !== key) this.report(reading, [key], `Write "${meant}", in lower case.`);
    }
  }

  private entriesOf(reading: Reading, field: string): string[] {
    const entries = mapAt(reading.parsed.object)[field] ?? [];
    if (isList(entries) && entries.every((entry) => typeof entry === 'string')) return [...entries];
    this.report(reading, [field], `${field} must be a list of paths.`);
    return [];
  }

  private open(reading: Reading, field: FieldPath, entry: string): string | Kustomization | undefined {
    const path = resolve(reading.folder, entry);
    const missing = (message: string): void => {
      const unfetched = unfetchedSubmodule(path, this.workspace);
      if (unfetched) this.findings.push(unfetched);
      this.report(reading, field, message);
    };
    if (REMOTE.test(entry)) this.refuseRemote(reading, field, entry);
    else if (INLINE.test(entry)) this.report(reading, field, 'This must be a path. Move the YAML to a file.');
    else if (!existsSync(path)) missing(`${entry} does not exist. Correct the path, or remove it.`);
    else {
      const isFolder = this.isFolder(path);
      if (!isFolder) return isFolder === false ? path : undefined;
      if (kustomizationIn(path)) return this.read(path, reading.ancestors);
      missing(`The folder ${entry} has no kustomization. Add one, or list its files here.`);
    }
    return undefined;
  }

  /** The entries of a plugin field without precast's own, whose settings are noted. */
  private foreignPlugins(reading: Reading, field: string): string[] {
    return this.entriesOf(reading, field).flatMap((entry, index) => {
      const opened = INLINE.test(entry) ? undefined : this.open(reading, [field, index], entry);
      const plugins = INLINE.test(entry) ? this.inlinePlugins(reading, entry) : this.pluginsIn(opened);
      const foreign = plugins.filter(({ object }) => !isPrecasts(object, SETTINGS_KIND) && !isGuard(object));
      if (foreign.length > 0 && reading.settings.length > 0 && field === 'transformers') {
        const message =
          "kustomize would run this transformer after precast, and precast runs it before. List precast's last.";
        this.findings.push(findingOf(INPUT_RULES.wiring, message, reading.parsed, [field, index]));
      }
      for (const { object, origin } of plugins) {
        if (isPrecasts(object, SETTINGS_KIND)) reading.settings.push({ object: asWired(object), origin });
        else this.noteFiles(reading, object);
      }
      if (foreign.length < plugins.length) return foreign.map(({ object }) => toYaml(object));
      if (opened) reading.needs.push(opened);
      return [withoutLinks(entry, opened, reading.folder)];
    });
  }

  private inlinePlugins({ parsed }: Reading, text: string): ParsedDocument[] {
    const { file = '' } = parsed.origin;
    return this.noted(parseStream(text, file)).map(({ object }) => ({ object, origin: { file } }));
  }

  private pluginsIn(opened: string | Kustomization | undefined): readonly ParsedDocument[] {
    if (opened === undefined) return [];
    return typeof opened === 'string'
      ? this.noted(this.workspace.readDocuments(opened))
      : opened.resources.flatMap((each) => this.pluginsIn(each));
  }

  /** Patches, generator inputs and the like. A name that is no file is left for kustomize to judge. */
  private noteFiles(reading: Reading, value: Json, key = ''): void {
    if (isList(value)) for (const element of value) this.noteFiles(reading, element, key);
    else if (isMap(value)) for (const [name, child] of entriesOf(value)) this.noteFiles(reading, child, name);
    else if (typeof value === 'string' && FILE_KEY.test(key) && !value.includes('\n')) {
      const name = /^files$/iu.test(key) ? value.slice(value.indexOf('=') + 1) : value;
      const path = resolve(reading.folder, name);
      if (REMOTE.test(name)) this.refuseRemote(reading, [], name);
      else if (existsSync(path) && this.isFolder(path) === false) reading.needs.push(path);
    }
  }

  /** Undefined if the path cannot be read at all. */
  private isFolder(path: string): boolean | undefined {
    const found = this.workspace.inspect(path);
    if ('isFolder' in found) return found.isFolder;
    this.findings.push(found);
    return undefined;
  }

  private noted({ documents, findings }: Documents): readonly ParsedDocument[] {
    for (const finding of findings) this.findings.push(finding);
    return documents;
  }

  private refuseRemote(reading: Reading, field: FieldPath, entry: string): void {
    const advice =
      'Copy it into the repository with `kustomize localize`, or pipe `kustomize build` into `precast render -`.';
    this.report(reading, field, `${entry} is remote, and precast uses no network. ${advice}`);
  }

  private report({ parsed }: Reading, field: FieldPath, message: string): void {
    this.findings.push(findingOf(INPUT_RULES.kustomization, message, { origin: parsed.origin }, field));
  }
}

/** An entry as it must read in a copy of the files, which has no links. */
function withoutLinks(entry: string, opened: string | Kustomization | undefined, from: string): string {
  return typeof opened === 'object' ? relative(from, opened.folder) : entry;
}

/** A kustomization and all that it lists as resources, the deepest first. */
export function withBases(kustomization: Kustomization): Kustomization[] {
  return [
    ...kustomization.resources.flatMap((each) => (typeof each === 'string' ? [] : withBases(each))),
    kustomization,
  ];
}

/** `args: [fn, NAME]` in the transformer's `exec` chooses the function, over what its spec says. */
function asWired(transformer: Json): Json {
  let runtime: Json;
  try {
    runtime = parseYaml(annotationOf(transformer, FUNCTION_ANNOTATION) ?? '');
  } catch (error) {
    if (error instanceof YamlError) return transformer;
    throw error;
  }
  const words = listAt(runtime, 'exec', 'args');
  const name = words.includes('fn') ? words[words.indexOf('fn') + 1] : undefined;
  return name === undefined ? transformer : withValue(mapAt(transformer), ['spec', 'functions'], [name]);
}

/** The transformer that fails a build in which precast did not run. */
export function isGuard(plugin: Json): boolean {
  const replacements = listAt(plugin, 'replacements');
  return replacements.length > 0 && replacements.every((each) => stringAt(each, 'source', 'kind') === MARKER_KIND);
}
