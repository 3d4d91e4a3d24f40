import { type Chunk, duckdb, INLINE_BYTES, isValid, STRING_WORDS, stringsOf, textAt, validityOf } from "./engine.js";

/** SQL for the column that `Dictionary.encode` expects after each text column. */
export const fingerprintSql = (text: string): string => `hash(${text})`;

/**
 * Gives each different text a code, decoding it only the first time. A short text is known by its own bytes, and a
 * long one by its length, its first four bytes and a 64-bit hash, since following its pointer takes a native call.
 */
export class Dictionary {
  readonly values: string[] = [];
  private keys = new Int32Array(64 * STRING_WORDS);
  /** Open addressing: a code plus one, or 0 for an empty slot. */
  private slots = new Int32Array(256);

  encode(chunk: Chunk, column: number, codes: Int32Array, first: number): void {
    const strings = stringsOf(chunk, column);
    const validity = validityOf(chunk, column);
    const bytes = duckdb.vector_get_data(chunk.vector(column + 1), 8 * chunk.rows);
    const hashes = new Int32Array(bytes.buffer, bytes.byteOffset, 2 * chunk.rows);
    for (let row = 0; row < chunk.rows; row++) {
      if (!isValid(validity, row)) {
        codes[first + row] = -1;
        continue;
      }
      const at = STRING_WORDS * row;
      const length = strings[at];
      const start = strings[at + 1];
      const middle = length > INLINE_BYTES ? hashes[2 * row] : strings[at + 2];
      const end = length > INLINE_BYTES ? hashes[2 * row + 1] : strings[at + 3];
      const slot = this.slotOf(length, start, middle, end);
      codes[first + row] =
        this.slots[slot] > 0
          ? this.slots[slot] - 1
          : this.add(textAt(strings, row), [length, start, middle, end], slot);
    }
  }

  /** The slot that holds this key, or the empty one where it belongs. */
  private slotOf(length: number, start: number, middle: number, end: number): number {
    const { keys, slots } = this;
    const mixed = Math.imul(start, 0x9e3779b1) ^ Math.imul(middle, 0x85ebca6b) ^ Math.imul(end, 0xc2b2ae35);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> Math.clz32(slots.length - 1);
    for (; slots[slot] > 0; slot = (slot + 1) & (slots.length - 1)) {
      const at = (slots[slot] - 1) * STRING_WORDS;
      if (keys[at + 1] === start && keys[at + 2] === middle && keys[at + 3] === end && keys[at] === length) break;
    }
    return slot;
  }

  private add(text: string, key: number[], slot: number): number {
    const code = this.values.push(text) - 1;
    this.keys.set(key, code * STRING_WORDS);
    this.slots[slot] = code + 1;
    if (this.values.length * STRING_WORDS === this.keys.length) this.grow();
    return code;
  }

  private grow(): void {
    const keys = new Int32Array(4 * this.keys.length);
    keys.set(this.keys);
    this.keys = keys;
    this.slots = new Int32Array(4 * this.slots.length);
    for (let code = 0, at = 0; code < this.values.length; code++, at += STRING_WORDS) {
      this.slots[this.slotOf(keys[at], keys[at + 1], keys[at + 2], keys[at + 3])] = code + 1;
    }
  }
}
