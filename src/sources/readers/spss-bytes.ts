/** Reads an SPSS file's fields in order. Reading past the end throws a RangeError. */
export class Cursor {
  position = 0;
  private readonly buffer: Buffer;
  readonly isLittleEndian: boolean;

  constructor(buffer: Buffer, isLittleEndian: boolean) {
    this.buffer = buffer;
    this.isLittleEndian = isLittleEndian;
  }

  get left(): number {
    return this.buffer.length - this.position;
  }

  /** Another cursor, over these bytes. */
  over(bytes: Buffer): Cursor {
    return new Cursor(bytes, this.isLittleEndian);
  }

  bytes(count: number): Buffer {
    const start = this.advance(count);
    return this.buffer.subarray(start, start + count);
  }

  integer(): number {
    const at = this.advance(4);
    return this.isLittleEndian ? this.buffer.readInt32LE(at) : this.buffer.readInt32BE(at);
  }

  long(): number {
    const at = this.advance(8);
    return Number(this.isLittleEndian ? this.buffer.readBigInt64LE(at) : this.buffer.readBigInt64BE(at));
  }

  double(): number {
    const at = this.advance(8);
    return this.isLittleEndian ? this.buffer.readDoubleLE(at) : this.buffer.readDoubleBE(at);
  }

  /** Bytes that follow their own count. */
  counted(): Buffer {
    return this.bytes(this.integer());
  }

  private advance(count: number): number {
    if (!(count >= 0 && count <= this.left)) throw new RangeError("it ends too soon");
    this.position += count;
    return this.position - count;
  }
}
