import { appendFileSync, readFileSync, rmSync } from "node:fs";
import type { ByClass } from "../../measures/uncertainty.js";
import { scratchError } from "../scratch.js";

const NUMBERS_PER_WRITE = 4096;

/**
 * One model's placements. They arrive in order of score and are read back in order of position, so each goes to the
 * file of its page of positions. A row of a tie whose end has not been seen holds a negative index into `ties`.
 */
export class PlacementFile {
  private readonly path: string;
  private readonly pageRows: number;
  private readonly ties: number[] = [];
  /** For each page, the pairs of position and placement that are still to be written. */
  private readonly waiting = new Map<number, { numbers: Float64Array; length: number }>();
  private readonly written = new Set<number>();

  constructor(path: string, pageRows: number) {
    this.path = path;
    this.pageRows = pageRows;
  }

  add(position: number, placement: number): void {
    const page = Math.floor(position / this.pageRows);
    let buffer = this.waiting.get(page);
    if (!buffer) {
      buffer = { numbers: new Float64Array(NUMBERS_PER_WRITE), length: 0 };
      this.waiting.set(page, buffer);
    }
    buffer.numbers[buffer.length++] = position;
    buffer.numbers[buffer.length++] = placement;
    if (buffer.length < NUMBERS_PER_WRITE) return;
    this.write(page, buffer.numbers);
    buffer.length = 0;
  }

  addToOpenTie(position: number, hit: boolean): void {
    this.add(position, -1 - this.ties.length - Number(hit));
  }

  closeTie({ hit, other }: ByClass<number>): void {
    this.ties.push(other, hit);
  }

  flush(): void {
    for (const [page, { numbers, length }] of this.waiting) this.write(page, numbers.subarray(0, length));
    this.waiting.clear();
  }

  /** The pages that have any rows. */
  get pages(): number[] {
    return [...this.written].sort((a, b) => a - b);
  }

  /** Puts each placement of a page at its row's place in the page. A page can be taken only once. */
  take(page: number, into: Float64Array): void {
    const bytes = readFileSync(this.pathOf(page));
    const numbers = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
    const first = page * this.pageRows;
    for (let i = 0; i < numbers.length; i += 2) {
      const placement = numbers[i + 1];
      into[numbers[i] - first] = placement <= -1 ? this.ties[-1 - placement] : placement;
    }
    rmSync(this.pathOf(page));
  }

  private pathOf(page: number): string {
    return `${this.path}.${page}`;
  }

  private write(page: number, numbers: Float64Array): void {
    try {
      appendFileSync(this.pathOf(page), new Uint8Array(numbers.buffer, 0, numbers.byteLength));
    } catch (error) {
      throw scratchError(error as Error);
    }
    this.written.add(page);
  }
}
