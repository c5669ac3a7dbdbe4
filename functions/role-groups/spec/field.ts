import type { FieldPath } from '../../../lib/field-path';
import { type Json, type JsonMap, listAt, mapAt, numberAt, stringAt, valueAt } from '../../../lib/json';

/** A part of a source object that knows where it is, so that a finding can point at it. It may be absent. */
export class Field {
  constructor(
    readonly value: Json | undefined,
    private readonly parent?: Field,
    private readonly step: string | number = '',
  ) {}

  get path(): FieldPath {
    return this.parent ? [...this.parent.path, this.step] : [];
  }

  /** The key that it is written under. */
  get key(): string {
    return String(this.step);
  }

  get isElement(): boolean {
    return typeof this.step === 'number';
  }

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get text(): string | undefined {
    return stringAt(this.value);
  }

  get number(): number | undefined {
    return numberAt(this.value);
  }

  get map(): JsonMap {
    return mapAt(this.value);
  }

  get elements(): Field[] {
    return listAt(this.value).map((element, index) => new Field(element, this, index));
  }

  at(...steps: FieldPath): Field {
    return steps.reduce<Field>(childOf, this);
  }

  /** The first string in it that contains `part`. */
  find(part: string): Field | undefined {
    if (this.text?.includes(part)) return this;
    for (const child of [...this.elements, ...Object.keys(this.map).map((key) => this.at(key))]) {
      const found = child.find(part);
      if (found) return found;
    }
    return undefined;
  }

  /** This field if it is set, else the other. */
  or(other: Field): Field {
    return this.isSet ? this : other;
  }
}

function childOf(parent: Field, step: string | number): Field {
  return new Field(valueAt(parent.value, step), parent, step);
}
