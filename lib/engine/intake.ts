// Sorts the input by role, and sets aside what the functions that are about to run made last time.
import { entryFor } from '../collections';
import { showValue } from '../json';
import { annotationsOf, isKind, type KubeObject } from '../kubernetes/object';
import { hasConsumedMark, INPUT, SKIP, withoutConsumedMark } from './annotations';
import { type Diagnostic, diagnose, formatPlace, Locations } from './diagnostic';
import { INPUT_RULES } from './engine-rules';
import type { PrecastFunction } from './function';
import type { Identities } from './identity';
import type { Manifest } from './manifest';
import { describe, type Resource, type Role } from './resource';
import { Shelf } from './table';

/** An object of the input. */
export interface Received {
  readonly manifest: Manifest;
  /** The manifest's object with the default namespace, and without a consumed mark that this run decides anew. */
  readonly object: KubeObject;
  readonly resource: Resource;
  /** It is earlier output, which this run replaces. */
  readonly dropped: boolean;
}

export interface Functions {
  readonly running: readonly PrecastFunction[];
  /** Those that do not run too: their output and their marks must be left alone. */
  readonly all: readonly PrecastFunction[];
}

export class Intake {
  readonly received: Received[] = [];
  readonly shelves: Readonly<Record<Role, Shelf>> = { item: new Shelf(), context: new Shelf(), base: new Shelf() };
  /** By function name. */
  readonly previous = new Map<string, Shelf>();
  readonly diagnostics: Diagnostic[] = [];
  readonly locations = new Locations();
  private readonly manifests = new Map<Resource, Manifest>();

  constructor(
    manifests: readonly Manifest[],
    readonly identities: Identities,
    private readonly functions: Functions,
  ) {
    for (const manifest of manifests) this.receive(manifest);
  }

  /** The manifest behind a resource of the input, even one that has been edited since. */
  manifestOf(resource: Resource): Manifest | undefined {
    const shelved = this.shelves[resource.role].find(resource);
    return this.manifests.get(resource) ?? (shelved && this.manifests.get(shelved));
  }

  private receive(manifest: Manifest): void {
    const role = manifest.role ?? this.annotatedRole(manifest);
    let object = this.identities.placed(manifest.object);
    if (role === 'item' && hasConsumedMark(object) && this.consumerRuns(object)) object = withoutConsumedMark(object);
    const resource = this.identities.resourceOf(object, role);
    const owner =
      role === 'item' ? this.functions.running.find(({ name }) => name === resource.generatedBy) : undefined;
    this.received.push({ manifest, object, resource, dropped: owner !== undefined });
    this.manifests.set(resource, manifest);
    if (role === 'item') this.checkSkip(manifest);
    if (owner) entryFor(this.previous, owner.name, () => new Shelf()).add(resource);
    else this.shelve(resource, manifest);
  }

  private annotatedRole(manifest: Manifest): Role {
    const role = annotationsOf(manifest.object)[INPUT];
    if (role === 'context' || role === 'base') return role;
    if (role !== undefined) this.reportAnnotation(manifest, INPUT, '"context" or "base"');
    return 'item';
  }

  private checkSkip(manifest: Manifest): void {
    const skip = annotationsOf(manifest.object)[SKIP];
    if (skip !== undefined && skip !== 'true' && skip !== 'false') {
      this.reportAnnotation(manifest, SKIP, '"true" or "false", in quotes');
    }
  }

  private reportAnnotation(manifest: Manifest, key: string, wanted: string): void {
    const message = `${key} is ${showValue(annotationsOf(manifest.object)[key])}. Write ${wanted}.`;
    const at = { ...manifest, field: ['metadata', 'annotations', key] };
    this.diagnostics.push(diagnose(INPUT_RULES.annotation, message, at, this.locations));
  }

  private consumerRuns(object: KubeObject): boolean {
    const { all, running } = this.functions;
    const resource = this.identities.resourceOf(object, 'item');
    const consumer =
      all.find(({ consumes }) => consumes !== 'others' && consumes?.some((kind) => isKind(resource, kind))) ??
      all.find(({ consumes }) => consumes === 'others');
    return consumer !== undefined && running.includes(consumer);
  }

  /** Dumps of a cluster may overlap, so only among the items is a second copy a fault. */
  private shelve(resource: Resource, manifest: Manifest): void {
    const first = this.shelves[resource.role].find(resource);
    if (!first) this.shelves[resource.role].add(resource);
    else if (resource.role === 'item') {
      const place = formatPlace(this.locations.placeOf(this.manifests.get(first)?.origin, ['metadata', 'name']));
      const message = `${describe(resource)} is defined twice${place && `; the first is at ${place}`}. Remove or rename one.`;
      const at = { ...manifest, field: ['metadata', 'name'] };
      this.diagnostics.push(diagnose(INPUT_RULES.duplicate, message, at, this.locations));
    }
  }
}
