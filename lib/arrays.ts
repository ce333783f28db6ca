/** Small helpers for arrays, most of them typed. */

/**
 * `array` itself if it has `length` items, else a longer copy. Doubling keeps
 * the cost of repeated calls linear.
 */
export function grow<Items extends Uint8Array | Int32Array | Float64Array>(
  array: Items,
  length: number,
): Items {
  if (length <= array.length) return array;
  const Kind = array.constructor as new (length: number) => Items;
  const longer = new Kind(Math.max(length, 2 * array.length));
  longer.set(array);
  return longer;
}

/** The whole numbers `[from, to)`. Needs `from` ≤ `to`. */
export function range(from: number, to: number): Int32Array {
  return new Int32Array(to - from).map((_, k) => from + k);
}

/** Turns counts into their running totals, in place. */
export function accumulate(counts: Int32Array): Int32Array {
  for (let at = 1; at < counts.length; at++) counts[at] += counts[at - 1];
  return counts;
}

/** Whether more than half of the items pass the test. */
export function most<Item>(
  items: readonly Item[],
  test: (item: Item, at: number) => boolean,
): boolean {
  return 2 * items.filter(test).length > items.length;
}
