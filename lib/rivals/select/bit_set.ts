/**
 * Sorts small whole numbers without comparing them: a bitset, with two levels
 * of summary bits above it so that a sparse set is quick to sweep. A shift
 * takes its count modulo 32, so `1 << 37` is bit 5, which stands for 37 in word
 * 1.
 */
export class BitSet {
  /** A bit for each number. */
  readonly #words: Int32Array;
  /** A bit for each of the `words`, set if that word is not 0. */
  readonly #middles: Int32Array;
  /** A bit for each of the `middles`, set if that one needs a sweep. */
  readonly #tops: Int32Array;
  readonly #sorted: Int32Array;

  /** For numbers below `size`. */
  constructor(size: number) {
    this.#tops = new Int32Array((size >> 15) + 1);
    this.#middles = new Int32Array(this.#tops.length << 5);
    this.#words = new Int32Array(this.#middles.length << 5);
    this.#sorted = new Int32Array(size);
  }

  /** Adds the first `count` of `numbers`, in O(count). */
  add(numbers: Int32Array, count: number): void {
    const words = this.#words;
    const middles = this.#middles;
    const tops = this.#tops;
    for (let at = 0; at < count; at++) {
      const number = numbers[at];
      words[number >> 5] |= 1 << number;
      middles[number >> 10] |= 1 << (number >> 5);
    }
    // With this many, sweeping every middle word costs less than noting which.
    if (count > middles.length) {
      tops.fill(-1);
      return;
    }
    for (let at = 0; at < count; at++) {
      tops[numbers[at] >> 15] |= 1 << (numbers[at] >> 10);
    }
  }

  /** Empties the set into a rising list, which the next call overwrites. */
  drain(): Int32Array {
    const tops = this.#tops;
    let count = 0;
    for (let t = 0; t < tops.length; t++) {
      // `top &= top - 1` clears the lowest set bit: 0b1100 becomes 0b1000.
      for (let top = tops[t]; top !== 0; top &= top - 1) {
        count = this.#drainMiddle(t << 5 | lowestBit(top), count);
      }
      tops[t] = 0;
    }
    return this.#sorted.subarray(0, count);
  }

  /** Appends the numbers under one middle word to the first `count`, and returns the new count. */
  #drainMiddle(m: number, count: number): number {
    const words = this.#words;
    const sorted = this.#sorted;
    for (let middle = this.#middles[m]; middle !== 0; middle &= middle - 1) {
      const w = m << 5 | lowestBit(middle);
      for (let word = words[w]; word !== 0; word &= word - 1) {
        sorted[count++] = w << 5 | lowestBit(word);
      }
      words[w] = 0;
    }
    this.#middles[m] = 0;
    return count;
  }
}

/** The position of the lowest set bit, which `bits & -bits` keeps alone: 2 for 0b1100. */
function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
