/** Seeded random numbers: the same seed gives the same ones everywhere. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x2c1b3c6d);
  }

  /** From 0 to below 1: a counter, scrambled. */
  next(): number {
    let bits = this.#state = this.#state + 0x9e3779b9 | 0;
    bits = Math.imul(bits ^ bits >>> 16, 0x7feb352d);
    bits = Math.imul(bits ^ bits >>> 15, 0x846ca68b);
    return ((bits ^ bits >>> 16) >>> 0) / 2 ** 32;
  }

  /** A whole number from `low` to `high`, both included. */
  int(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  /** Normal, with mean 0 and deviation 1. */
  gauss(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) *
      Math.cos(2 * Math.PI * this.next());
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.int(0, items.length - 1)];
  }

  shuffled<Item>(items: Iterable<Item>): Item[] {
    const list = [...items];
    for (let last = list.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      [list[last], list[other]] = [list[other], list[last]];
    }
    return list;
  }
}

/** `[make(0), make(1), ...]`. */
export function times<Item>(count: number, make: (k: number) => Item): Item[] {
  return Array.from(
    { length: count },
    (_, k) => make(k),
  );
}
