import { CelFault } from './fault';

/** A step is about one operator or selection. */
const MOST_STEPS = 40_000_000;
/** A cell is about 32 bytes: a list element, or that much text. */
const MOST_CELLS = 5_000_000;
const STEPS_PER_OBJECT = 500;
const CELLS_PER_OBJECT = 150;

export const CELLS_PER_LIST = 2;
export const CELLS_PER_MAP = 7;
export const CELLS_PER_ENTRY = 2;

const CHARACTERS_PER_CELL = 16;

/** Bounds the time and memory of one evaluation, or of all that share it. */
export class Budget {
  private steps = 0;
  /** In use. A caller that has dropped what an evaluation built may set it back. */
  cells = 0;
  private mostSteps = MOST_STEPS;

  constructor(private mostCells = MOST_CELLS) {}

  /** Raises the limits for more input, so that work in proportion to the input is never refused. */
  allowFor(objects: number): void {
    this.mostSteps += STEPS_PER_OBJECT * objects;
    this.mostCells += CELLS_PER_OBJECT * objects;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.mostSteps)
      throw new CelFault(`the work exceeds the limit of ${this.mostSteps} steps`, 'limit');
  }

  /** Call it before building what could be large. */
  allocate(cells: number): void {
    this.cells += cells;
    if (this.cells > this.mostCells) {
      throw new CelFault(`the data exceeds the size limit of ${this.mostCells} values`, 'limit');
    }
    this.spend(cells);
  }

  allocateText(length: number): void {
    this.allocate(Math.ceil(length / CHARACTERS_PER_CELL));
  }

  /** For comparing or hashing text, which the runtime does many characters at a time. */
  scanText(length: number): void {
    this.spend(length >> 5);
  }
}
