/** Repeatable uniform numbers in [0, 1), from a 64-bit pair of xorshift words. */
export function seededRandom(seed) {
  let [a, b] = [Math.imul(seed + 1, 0x9e3779b1) || 1, 0x2545f491];
  const word = () => {
    const mixed = a ^ (a << 10);
    [a, b] = [b, b ^ (b >>> 10) ^ mixed ^ (mixed >>> 13)];
    return Math.imul(b, 0x85ebca6b) >>> 0;
  };
  for (let i = 0; i < 8; i++) word();
  return () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53;
}
