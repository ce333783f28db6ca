/** How many of the 32 bits are set: it adds them up in twos, in fours, and then in bytes. */
export function bitCount(bits: number): number {
  bits = bits - (bits >>> 1 & 0x55555555) | 0;
  bits = (bits & 0x33333333) + (bits >>> 2 & 0x33333333) | 0;
  return Math.imul(bits + (bits >>> 4) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
