import { type Chunk, duckdb, forEachNull, INLINE_BYTES, STRING_WORDS, stringsOf, textAt } from "./chunks.js";

/** SQL for the column that `Dictionary.encode` expects after each text column. */
export const fingerprintSql = (text: string): string => `hash(${text})`;

const CHUNK_ROWS = 2048;
/** A slot holds a key's four words and its code plus two, which is 0 while it is empty. */
const SLOT = 5;
const CODE = 4;

// This thread's copies of a chunk's keys and codes, which V8 reads without checks because they are constants.
const KEYS = new Int32Array(CHUNK_ROWS * STRING_WORDS);
const CODES = new Int32Array(CHUNK_ROWS);

/**
 * Gives each different text a code, decoding it only the first time. A short text is known by its own bytes, and a
 * long one by its length, its first four bytes and a 64-bit hash, since following its pointer takes a native call.
 */
export class Dictionary {
  readonly values: string[] = [];
  /** No value has been missing so far. */
  isComplete = true;
  private hasLongTexts = false;
  private bits = 8;
  private slots = new Int32Array(SLOT << this.bits);

  encode(chunk: Chunk, column: number, codes: Int32Array, first: number): void {
    const { rows } = chunk;
    const strings = stringsOf(chunk, column);
    KEYS.set(strings);
    forEachNull(chunk, column, blankMissing);
    // Until a long text has been seen, known keys are all short, and a chunk of those needs no search for one.
    let row = this.hasLongTexts ? 0 : this.codeKnown(0, rows);
    if (row < rows && longestOf(rows) > INLINE_BYTES) {
      this.hasLongTexts = true;
      const bytes = duckdb.vector_get_data(chunk.vector(column + 1), 8 * rows);
      fingerprintLong(new Int32Array(bytes.buffer, bytes.byteOffset, 2 * rows), rows);
    }
    for (row = this.codeKnown(row, rows); row < rows; row = this.codeKnown(row + 1, rows)) {
      const key = KEYS.subarray(STRING_WORDS * row, STRING_WORDS * (row + 1));
      CODES[row] = key[0] === MISSING ? -1 : this.values.push(textAt(strings, row)) - 1;
      this.isComplete &&= key[0] !== MISSING;
      this.insert(key, CODES[row]);
    }
    codes.set(CODES.subarray(0, rows), first);
  }

  /** Codes rows up to the first whose text is new, and gives that row. */
  private codeKnown(from: number, end: number): number {
    const { slots, bits } = this;
    let row = from | 0;
    for (let probes = 0, stop = end | 0; row < stop; ) {
      const at = row << 2;
      const slot = slotOf(KEYS[at | 1], KEYS[at | 2], KEYS[at | 3], probes, bits);
      const code = slots[(slot + CODE) | 0];
      if (code === 0) break;
      const differences =
        (slots[slot] ^ KEYS[at]) |
        (slots[(slot + 1) | 0] ^ KEYS[at | 1]) |
        (slots[(slot + 2) | 0] ^ KEYS[at | 2]) |
        (slots[(slot + 3) | 0] ^ KEYS[at | 3]);
      if (differences !== 0) probes++;
      else {
        CODES[row++] = code - 2;
        probes = 0;
      }
    }
    return row;
  }

  private insert(key: Int32Array, code: number): void {
    if (2 * this.values.length >= 1 << this.bits) this.grow();
    let probes = 0;
    while (this.slots[slotOf(key[1], key[2], key[3], probes, this.bits) + CODE] !== 0) probes++;
    const slot = slotOf(key[1], key[2], key[3], probes, this.bits);
    this.slots.set(key, slot);
    this.slots[slot + CODE] = code + 2;
  }

  private grow(): void {
    const old = this.slots;
    this.bits += 2;
    this.slots = new Int32Array(SLOT << this.bits);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + CODE] !== 0) this.insert(old.subarray(slot, slot + STRING_WORDS), old[slot + CODE] - 2);
    }
  }
}

/** Open addressing: where a key is after `probes` slots have held others. */
const slotOf = (start: number, middle: number, end: number, probes: number, bits: number): number => {
  const mixed = Math.imul(start, 0x9e3779b1) ^ Math.imul(middle, 0x85ebca6b) ^ Math.imul(end, 0xc2b2ae35);
  const home = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> (32 - bits);
  return Math.imul((home + probes) & ((1 << bits) - 1), SLOT);
};

/** The length in the key of a missing value. */
const MISSING = -1;

function blankMissing(row: number): void {
  KEYS[row << 2] = MISSING;
  KEYS[(row << 2) | 1] = KEYS[(row << 2) | 2] = KEYS[(row << 2) | 3] = 0;
}

function longestOf(rows: number): number {
  let longest = 0;
  for (let row = 0; row < rows; row++) if (KEYS[row << 2] > longest) longest = KEYS[row << 2];
  return longest;
}

function fingerprintLong(hashes: Int32Array, rows: number): void {
  for (let row = 0; row < rows; row++) {
    if (KEYS[row << 2] <= INLINE_BYTES) continue;
    KEYS[(row << 2) | 2] = hashes[2 * row];
    KEYS[(row << 2) | 3] = hashes[2 * row + 1];
  }
}
