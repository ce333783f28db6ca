/**
 * Sorts small whole numbers without comparing them: a bitset, with two levels
 * of summary bits above it so that a sparse set is quick to sweep.
 */
export class RankSet {
  readonly #words: Int32Array;
  readonly #middles: Int32Array;
  readonly #tops: Int32Array;
  readonly #sorted: Int32Array;

  /** For numbers below `size`. */
  constructor(size: number) {
    this.#words = new Int32Array((size >> 5) + 1);
    this.#middles = new Int32Array((size >> 10) + 1);
    this.#tops = new Int32Array((size >> 15) + 1);
    this.#sorted = new Int32Array(size);
  }

  /** Adds the first `count` of `ranks`, in O(count). */
  add(ranks: Int32Array, count: number): void {
    const [words, middles, tops] = [this.#words, this.#middles, this.#tops];
    for (let at = 0; at < count; at++) {
      // A shift takes its count modulo 32.
      const rank = ranks[at];
      words[rank >> 5] |= 1 << rank;
      middles[rank >> 10] |= 1 << (rank >> 5);
      tops[rank >> 15] |= 1 << (rank >> 10);
    }
  }

  /** Empties the set into a rising list, which the next call overwrites. */
  drain(): Int32Array {
    const [words, middles, tops] = [this.#words, this.#middles, this.#tops];
    const sorted = this.#sorted;
    let count = 0;
    for (let t = 0; t < tops.length; t++) {
      for (let top = tops[t]; top !== 0; top &= top - 1) {
        const m = t << 5 | lowestBit(top);
        for (let middle = middles[m]; middle !== 0; middle &= middle - 1) {
          const w = m << 5 | lowestBit(middle);
          for (let word = words[w]; word !== 0; word &= word - 1) {
            sorted[count++] = w << 5 | lowestBit(word);
          }
          words[w] = 0;
        }
        middles[m] = 0;
      }
      tops[t] = 0;
    }
    return sorted.subarray(0, count);
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
