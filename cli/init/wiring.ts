/** What `precast init` writes for one host. */
export interface Wiring {
  /** Paths from the folder, and their texts. */
  readonly files: Readonly<Record<string, string>>;
  /** For a file that the user may have already: what to add to it by hand. */
  readonly additions?: Readonly<Record<string, string>>;
  readonly next: string;
}
