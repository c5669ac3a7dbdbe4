/** What `precast init` writes for one host. */
export interface Wiring {
  /** Paths from the folder, and their texts. */
  readonly files: Readonly<Record<string, string>>;
  /** For a file that the user may have already: what to add to it by hand. */
  readonly additions?: Readonly<Record<string, string>>;
  readonly next: string;
}

export interface Target {
  /** As the user gave it, quoted for a shell if it must be. */
  readonly shown: string;
  /** The folder's own name, as an object's name. */
  readonly name: string;
  /** The name of its kustomization file, if it has one. */
  readonly kustomization: string | undefined;
  /** Its files that hold manifests, as paths from the folder. */
  readonly manifests: readonly string[];
  /** Its YAML and JSON files that hold anything else. */
  readonly others: readonly string[];
  /** The file that holds its settings already, else the one to write. */
  readonly settings: string;
}
