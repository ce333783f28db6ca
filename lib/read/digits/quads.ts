/**
 * Works on four bytes of text at once, as one 32-bit integer, called a quad. Its
 * first byte is its lowest. Each byte is XORed with 0x30, which turns a digit into
 * its value:
 *
 *     text    "125,"
 *     bytes   0x2c353231
 *     quad    0x1c050201
 *
 * So a byte of a quad is at most 9 exactly if it was a digit. Every function here
 * is O(1).
 */

/** The bytes of "0000". XOR with them turns "5", 0x35, into 0x05. */
const FOUR_ZEROS = 0x30303030;

/** The quad that starts at byte `at`. The view must hold all four bytes. */
function quadAt(view: DataView, at: number): number {
  return view.getInt32(at, true) ^ FOUR_ZEROS;
}

/**
 * 0 if all four bytes are digits. Else its lowest set bit is the top bit of the
 * first byte that is not: "125," gives 0x80000000.
 */
function nonDigits(quad: number): number {
  // 9 + 0x76 is 0x7f, and 10 + 0x76 is 0x80. The OR catches a byte from 0x80 up.
  return (quad + 0x76767676 | quad) & 0x80808080;
}

/** How many digits come before the first byte that is none: 3 for "125,". */
function countDigits(quad: number): number {
  const topBits = nonDigits(quad);
  if (topBits === 0) return 4;
  // `x & -x` keeps only the lowest bit that is set: 0x80008000 gives 0x8000.
  const firstBit = topBits & -topBits;
  // That is bit 7, 15, 23 or 31, with 24, 16, 8 or 0 zeros above it.
  return (24 - Math.clz32(firstBit)) >> 3;
}

/** The number that four digits spell: "1234" gives 1234. */
function valueOf(quad: number): number {
  // The product adds ten times each byte to the next, so 1, 2, 3, 4 becomes
  // 1, 12, 23, 34. The shift and the mask keep the pairs 12 and 34.
  const pairs = (Math.imul(quad, (10 << 8) + 1) >>> 8) & 0x00ff00ff;
  // Adds a hundred times the first pair to the second, in the top half: 1234.
  return Math.imul(pairs, (100 << 16) + 1) >>> 16;
}

/** The number that the first `digits` spell, which must be one to four. */
function valueOfFirst(digits: number, quad: number): number {
  // The shift drops the other bytes and brings in zeros: "125," becomes "0125".
  return valueOf(quad << (32 - 8 * digits));
}

/**
 * A reader unpacks these into constants of its own. At every call of an
 * imported function, V8 checks that the name still means it. That slows a row
 * by a tenth or more.
 */
export const QUADS = {
  quadAt,
  nonDigits,
  countDigits,
  valueOf,
  valueOfFirst,
};
