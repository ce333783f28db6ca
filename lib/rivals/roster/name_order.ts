/**
 * Sorts names by their UTF-8 bytes, with a radix sort from the first byte on.
 *
 * The names are dealt into buckets by their first byte: bo, al, ada becomes
 * (al, ada), (bo). Each bucket is then sorted in the same way by the next byte,
 * or by insertion once it is small.
 */
import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { Names } from "./names.ts";

/** Up to this many names, an insertion sort is faster. */
const FEW = 24;
/** A bucket for names that have ended, and one for each byte. */
const BUCKETS = 257;

/**
 * The names' indices in code point order, or nothing if they are in it already.
 * Equal names keep their order. O(the bytes that tell them apart).
 */
export function nameOrder(names: Names): Int32Array | undefined {
  const { size, bytes, starts } = names;
  let inOrder = 1;
  while (inOrder < size && names.compare(inOrder - 1, inOrder) <= 0) inOrder++;
  if (inOrder >= size) return;

  const order = range(0, size);
  const spare = new Int32Array(size);
  const keys = new Uint16Array(size);
  const ends = new Int32Array(BUCKETS + 1);
  // Each range to sort, with the number of leading bytes that its names share.
  const pending: [from: number, to: number, depth: number][] = [[0, size, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [from, to, depth] = next;
    progress("sorting names", 1 - to / size);
    // This is a counting sort on the byte at `depth`. First `ends[key + 1]` counts
    // a bucket's names. Summing makes `ends[key]` the bucket's start, and dealing
    // the names moves that on to its end.
    ends.fill(0);
    ends[0] = from;
    for (let at = from; at < to; at++) {
      const byteAt = starts[order[at]] + depth;
      keys[at] = byteAt < starts[order[at] + 1] ? bytes[byteAt] + 1 : 0;
      ends[keys[at] + 1]++;
    }
    for (let key = 0; key < BUCKETS; key++) ends[key + 1] += ends[key];
    for (let at = from; at < to; at++) spare[ends[keys[at]]++] = order[at];
    order.set(spare.subarray(from, to), from);
    // The names in bucket 0 have ended, so they are equal and need no more sorting.
    for (let key = 1; key < BUCKETS; key++) {
      const count = ends[key] - ends[key - 1];
      if (count > FEW) pending.push([ends[key - 1], ends[key], depth + 1]);
      else if (count > 1) {
        insertionSort(names, order, ends[key - 1], ends[key], depth + 1);
      }
    }
  }
  return order;
}

function insertionSort(
  names: Names,
  order: Int32Array,
  from: number,
  to: number,
  depth: number,
): void {
  for (let next = from + 1; next < to; next++) {
    const k = order[next];
    let at = next;
    for (; at > from && names.compare(order[at - 1], k, depth) > 0; at--) {
      order[at] = order[at - 1];
    }
    order[at] = k;
  }
}
