import { grow } from "../../arrays.ts";

/** Whole numbers by the time at which they are due: a binary heap. */
export class Events {
  #times: Float64Array = new Float64Array(64);
  #events: Int32Array = new Int32Array(64);
  #size: number = 0;

  /** When the first is due, or `Infinity`. */
  get nextTime(): number {
    return this.#size > 0 ? this.#times[0] : Infinity;
  }

  clear(): void {
    this.#size = 0;
  }

  /** O(log size). */
  add(time: number, event: number): void {
    let at = this.#size++;
    if (at === this.#times.length) {
      this.#times = grow(this.#times, at + 1);
      this.#events = grow(this.#events, at + 1);
    }
    for (; at > 0 && time < this.#times[at - 1 >> 1]; at = at - 1 >> 1) {
      this.#move(at - 1 >> 1, at);
    }
    this.#times[at] = time;
    this.#events[at] = event;
  }

  /** Removes the first, which must exist. O(log size). */
  take(): number {
    const times = this.#times;
    const first = this.#events[0];
    const last = --this.#size;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && times[child + 1] < times[child]) child++;
      if (times[child] >= times[last]) break;
      this.#move(child, at);
    }
    this.#move(last, at);
    return first;
  }

  #move(from: number, to: number): void {
    this.#times[to] = this.#times[from];
    this.#events[to] = this.#events[from];
  }
}
