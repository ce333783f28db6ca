/** What a search has yet to do, in order of time. */

import { grow } from "../../arrays.ts";

/** An edge out of an even blossom will be tight. The event's item is that edge. */
export const TIGHT_EDGE = 0;
/** A cycle's dual will fall to 0. The event's item is a node of that cycle. */
export const ZERO_DUAL = 1;

/** A binary heap. Event k has its children at 2k + 1 and 2k + 2. */
export class Events {
  #times: Float64Array = new Float64Array(64);
  #kinds: Uint8Array = new Uint8Array(64);
  #items: Int32Array = new Int32Array(64);
  #size: number = 0;

  /** When the first is due, or `Infinity` if there is none. */
  get nextTime(): number {
    return this.#size > 0 ? this.#times[0] : Infinity;
  }

  /** The kind of the first, which must exist. */
  get nextKind(): number {
    return this.#kinds[0];
  }

  clear(): void {
    this.#size = 0;
  }

  /** O(log size). */
  add(time: number, kind: number, item: number): void {
    let at = this.#size++;
    if (at === this.#times.length) {
      this.#times = grow(this.#times, at + 1);
      this.#kinds = grow(this.#kinds, at + 1);
      this.#items = grow(this.#items, at + 1);
    }
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (time >= this.#times[parent]) break;
      this.#move(parent, at);
      at = parent;
    }
    this.#times[at] = time;
    this.#kinds[at] = kind;
    this.#items[at] = item;
  }

  /** Removes the first, which must exist, and returns its item. O(log size). */
  take(): number {
    const times = this.#times;
    const item = this.#items[0];
    const last = --this.#size;
    const lastTime = times[last];
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && times[child + 1] < times[child]) child++;
      if (times[child] >= lastTime) break;
      this.#move(child, at);
    }
    this.#move(last, at);
    return item;
  }

  #move(from: number, to: number): void {
    this.#times[to] = this.#times[from];
    this.#kinds[to] = this.#kinds[from];
    this.#items[to] = this.#items[from];
  }
}
