import type { Entry } from './assemble';
import type { Place } from './diagnostic';
import type { Intake } from './intake';
import type { Origin } from './manifest';
import type { Cause, Site } from './outcome';
import type { Resource } from './resource';

/** Where a function's settings were written. `path` leads from the document to its own keys. */
export type SettingsOrigin = (functionName: string | undefined) => Origin | undefined;

/** Follows generated objects back to the files that a person wrote. */
export class Provenance {
  constructor(
    private readonly intake: Intake,
    private readonly items: ReadonlyMap<string, Entry>,
    private readonly settingsOrigin: SettingsOrigin,
  ) {}

  entryOf(resource: Resource): Entry | undefined {
    return resource.role === 'item' ? this.items.get(resource.key) : undefined;
  }

  /** The cause of a generated object, that of its source, and so on. Empty for any other object. */
  causesOf(on: Site['on']): Cause[] {
    const causes: Cause[] = [];
    let cause = on === 'settings' ? undefined : this.entryOf(on)?.cause;
    while (cause && !causes.includes(cause)) {
      causes.push(cause);
      cause = cause.source === 'settings' ? undefined : this.entryOf(cause.source)?.cause;
    }
    return causes;
  }

  /** A site in a generated object is placed at the source that was written by hand. */
  placeOf(site: Site, functionName?: string): Place | undefined {
    const causes = this.causesOf(site.on);
    const root = causes.at(-1);
    const { on, path, lineOffset }: Site = root ? { on: root.source, path: root.path } : site;
    if (on !== 'settings') return this.intake.locations.placeOf(this.intake.manifestOf(on)?.origin, path, lineOffset);
    const lastGenerated = causes.at(-2)?.source ?? site.on;
    const owner = lastGenerated === 'settings' ? functionName : lastGenerated.generatedBy;
    return this.intake.locations.placeOf(this.settingsOrigin(owner), path);
  }
}
