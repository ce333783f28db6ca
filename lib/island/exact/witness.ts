/**
 * A witness is a few cells that no tree can fit. In any tree,
 *
 * - two leaves are as far apart one way as the other;
 * - three leaves obey the triangle inequality;
 * - four leaves can be paired in three ways, and the two largest of the three
 *   sums are equal. This is the four-point condition.
 *
 * Its breach is the amount by which its cells break that condition. Say that
 * d(2,3) were 15, where exact_method.ts drew 5:
 *
 *     d(0,1) + d(2,3) = 3 + 15 = 18
 *     d(0,2) + d(1,3) = 7 +  9 = 16      The breach is 18 - 16 = 2.
 *     d(0,3) + d(1,2) = 8 +  8 = 16
 *
 * The two largest sums hold four cells. So a tolerance of 0.5 would excuse
 * 4 × 0.5 = 2, and these cells would prove nothing.
 */
import { lastPlace } from "../precision.ts";

/** Two to four leaves, and the distances between them. */
export interface Witness {
  /**
   * For an asymmetry, the miss's [row, column]. For a triangle, [0, row, column].
   * For a quartet, those and one more.
   */
  readonly leaves: readonly number[];
  /** By two positions in `leaves`. */
  readonly between: readonly (readonly number[])[];
}

/** By how much its cells break the condition on that many leaves. O(1). */
export function breach({ leaves, between: d }: Witness): number {
  if (leaves.length === 2) return Math.abs(d[0][1] - d[1][0]);
  if (leaves.length === 3) {
    const [a, b, c] = [d[0][1], d[0][2], d[1][2]];
    return Math.max(c - (a + b), Math.abs(a - b) - c);
  }
  return topGap(d[0][1] + d[2][3], d[0][2] + d[1][3], d[0][3] + d[1][2]);
}

/**
 * A breach among k leaves rests on k cells: two mirrors, three sides, or the four
 * in the two largest sums. Each may be off by the tolerance and,
 * if they are decimals, by one last digit. A proof must exceed all that. O(1).
 */
export function isProof(witness: Witness, tolerance: number): boolean {
  const cellCount = witness.leaves.length;
  const hasOnlyIntegers = witness.between.flat().every(Number.isInteger);
  const rounding = hasOnlyIntegers ? 0 : cellCount * lastDigit(witness);
  return breach(witness) > cellCount * tolerance + rounding;
}

/**
 * One unit in the last digit that a message shows of its cells. It is at most 1,
 * as a whole number is shown in full. O(1).
 */
export function lastDigit({ between }: Witness): number {
  return Math.min(1, 10 ** lastPlace(Math.max(...between.flat())));
}

/** How far the largest of three sums is above the next: 2 for 9, 4 and 7. O(1). */
export function topGap(a: number, b: number, c: number): number {
  const middle = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  return Math.max(a, b, c) - middle;
}
