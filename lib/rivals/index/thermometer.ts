/**
 * Quick gaps for many subjects with few different marks each, as in a survey.
 * In a thermometer code, a mark of k above the lowest is k set bits: the marks 0
 * to 3 are 000, 100, 110 and 111. A gap is then the number of bits in which two
 * students' codes differ, which takes a few operations for every 32 bits.
 */

import { bitCount as importedBitCount } from "./bit_count.ts";
import type { KdTree } from "./kd_tree.ts";

/** V8 checks an import at every call, but not a module's own constant. */
const bitCount = importedBitCount;
/** With fewer subjects to a word, a sum of differences is as fast. */
const SUBJECTS_PER_WORD = 3;

export interface Thermometer {
  /** Sets the point that gaps are measured from. */
  measureFrom(point: Float64Array): void;
  /** The first position in the tree from `from` on whose gap, with its handicap, is at most `most`; or `to`. */
  nextWithin(
    from: number,
    to: number,
    most: number,
    handicaps: Float64Array,
  ): number;
}

/** Nothing, unless the codes would be short. */
export function thermometerOver(
  { students, coordinates, margins, boxes }: KdTree,
  subjects: number,
): Thermometer | undefined {
  // By subject: its first bit in a code. The root's box comes first in `boxes`,
  // and gives each subject's lowest and highest mark.
  const starts = [0];
  for (let s = 0; s < subjects; s++) {
    starts.push(starts[s] + boxes[2 * s + 1] - boxes[2 * s]);
  }
  const words = Math.ceil(starts[subjects] / 32);
  if (students.length === 0 || words * SUBJECTS_PER_WORD > subjects) return;

  /** Sets the point's bits in a `code` that has none yet. */
  function encode(point: Float64Array, code: Int32Array): void {
    for (let s = 0; s < subjects; s++) {
      // A mark outside the tree's range counts as its edge, which only lessens a gap.
      const mark = Math.min(point[s], boxes[2 * s + 1]);
      const end = starts[s] + mark - boxes[2 * s];
      for (let bit = starts[s]; bit < end; bit++) {
        code[bit >> 5] |= 1 << bit;
      }
    }
  }

  const origin = new Int32Array(words);
  const codes = new Int32Array(students.length * words);
  for (let at = 0; at < students.length; at++) {
    encode(
      coordinates.subarray(at * margins.length),
      codes.subarray(at * words),
    );
  }
  return {
    measureFrom: (point) => encode(point, origin.fill(0)),
    nextWithin(from, to, most, handicaps) {
      for (let at = from; at < to; at++) {
        const handicap = handicaps[students[at]];
        if (handicap === Infinity) continue;
        // `Math.imul` and `| 0` keep V8 to 32-bit integers.
        let gap = 0;
        for (let word = 0; word < words; word++) {
          const code = codes[Math.imul(at, words) + word | 0];
          gap = gap + bitCount(code ^ origin[word]) | 0;
        }
        if (gap + handicap <= most) return at;
      }
      return to;
    },
  };
}
