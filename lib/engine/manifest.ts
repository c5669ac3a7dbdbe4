import type { FieldPath } from '../field-path';
import type { Role } from '../function';
import type { Json } from '../json';
import type { KubeObject } from '../kubernetes/object';
import type { DocumentText } from '../yaml/stream';

/** Where an object was read. Under a host only some of it is known. */
export interface Origin {
  readonly file?: string;
  /** Which document of the file, from 0. */
  readonly index?: number;
  /** The document that holds the object, if lines in it mean something to the user. */
  readonly document?: DocumentText;
  /** Where in that document, for an item of a List. */
  readonly path?: FieldPath;
}

/** A document of a stream, or an item of a list, whatever it holds. */
export interface ParsedDocument {
  readonly object: Json;
  /** Block YAML that reads as exactly this object, if it came as such. */
  readonly text?: string;
  readonly origin: Origin;
}

/** A document that is a Kubernetes object. */
export interface Manifest extends ParsedDocument {
  readonly object: KubeObject;
  /** Overrides the `precast.dev/input` annotation. */
  readonly role?: Role;
}
