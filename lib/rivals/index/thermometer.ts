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

/** The codes of a k-d tree's students, by their positions in it. */
export class Thermometer {
  readonly #students: Int32Array;
  readonly #words: number;
  readonly #codes: Int32Array;
  /** The code of the point that gaps are measured from. */
  readonly #origin: Int32Array;
  /** The tree's boxes. The root's comes first, and gives each subject's lowest mark. */
  readonly #boxes: Float64Array;
  /** By subject: its first bit in a code. */
  readonly #starts: readonly number[];

  /** Nothing, unless the codes would be short. */
  static over(tree: KdTree, subjects: number): Thermometer | undefined {
    const starts = [0];
    for (let s = 0; s < subjects; s++) {
      starts.push(starts[s] + tree.boxes[2 * s + 1] - tree.boxes[2 * s]);
    }
    const words = Math.ceil(starts[subjects] / 32);
    if (words * SUBJECTS_PER_WORD <= subjects) {
      return new Thermometer(tree, starts, words);
    }
  }

  private constructor(
    { students, coordinates, margins, boxes }: KdTree,
    starts: readonly number[],
    words: number,
  ) {
    this.#students = students;
    this.#words = words;
    this.#boxes = boxes;
    this.#starts = starts;
    this.#origin = new Int32Array(words);
    this.#codes = new Int32Array(students.length * words);
    for (let at = 0; at < students.length; at++) {
      const point = coordinates.subarray(at * margins.length);
      this.#encode(point, this.#codes.subarray(at * words));
    }
  }

  /** Sets the point for `nextWithin`. */
  measureFrom(point: Float64Array): void {
    this.#encode(point, this.#origin.fill(0));
  }

  /** Sets the point's bits in a `code` that has none yet. */
  #encode(point: Float64Array, code: Int32Array): void {
    for (let s = 0; s + 1 < this.#starts.length; s++) {
      // A mark outside the tree's range counts as its edge, which only lessens a gap.
      const mark = Math.min(point[s], this.#boxes[2 * s + 1]);
      const end = this.#starts[s] + mark - this.#boxes[2 * s];
      for (let bit = this.#starts[s]; bit < end; bit++) {
        code[bit >> 5] |= 1 << bit;
      }
    }
  }

  /** The first position from `from` on whose gap, with its student's handicap, is at most `most`; or `to`. */
  nextWithin(
    from: number,
    to: number,
    most: number,
    handicaps: Float64Array,
  ): number {
    const students = this.#students;
    const codes = this.#codes;
    const origin = this.#origin;
    const words = this.#words;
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
  }
}
