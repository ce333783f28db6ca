/**
 * How far a cell may be off the tree:
 *
 *     cells           no tolerance                   with a tolerance
 *     whole numbers   0                              the tolerance
 *     decimals        1e-9 of the largest distance   the tolerance + e
 *
 * Here e covers our own rounding: it is one unit in the 13th digit of the largest
 * distance.
 *
 * That distance is known only at the end. But it lies between the depth of the
 * deepest leaf and twice that. So if the deepest is at 100, and the cells are
 * decimals with no tolerance, a miss falls into one of three bands:
 *
 *     up to 1e-7      `surelyAllowed`
 *     in between      in doubt, until `allowed` settles it at the end
 *     above 2e-7      `refusedAbove`, at once
 *
 * The other two limits decide no verdict. `negligible` saves work. Of several
 * misses in a matrix that is refused, `mostAllowedSoFar` picks the one to name.
 * At any one time:
 *
 *     negligible ≤ surelyAllowed ≤ mostAllowedSoFar ≤ refusedAbove
 *
 * A lower triangle is the exception, as each row shows one more depth. With decimals
 * and no tolerance, it is judged only at the end. Otherwise it is judged by the rows
 * so far, though a later, far deeper leaf might have excused a tiny miss.
 */
import type { Part, Row } from "../matrix.ts";
import { lastPlace } from "../precision.ts";

/** The noise that a file's decimals may have, as a share of the largest distance. */
const NOISE = 1e-9;
/** The share that our own sums can be off: the last three bits of a double. */
const LAST_BITS = 2 ** -49;

/** The limits, by the rows seen so far. Each is O(1). */
export class MissLimits {
  /** Whether every cell so far is a whole number. */
  hasOnlyIntegers: boolean = true;
  readonly #part: Part;
  readonly #tolerance: number | undefined;
  /** The depth of the deepest leaf so far. */
  #deepest: number = 0;

  constructor(part: Part, tolerance?: number) {
    this.#part = part;
    this.#tolerance = tolerance;
  }

  /** Takes the next row. O(n) for row 0, and else O(1). */
  see({ index, cells, hasOnlyIntegers }: Row): void {
    this.hasOnlyIntegers &&= hasOnlyIntegers;
    // The depths are in row 0, or in column 0 of a lower triangle.
    if (this.#part === "lower") {
      this.#deepest = Math.max(this.#deepest, cells[0]);
    } else if (index === 0) {
      this.#deepest = cells.reduce((a, b) => Math.max(a, b));
    }
  }

  /** The table above, if this is the `largest` distance. */
  allowed(largest: number): number {
    if (this.hasOnlyIntegers) return this.#tolerance ?? 0;
    return this.#allowedForDecimals(largest);
  }

  /**
   * The most that could be allowed if the file ended here. Once a refusal is
   * certain, this picks the miss to name. It is never above `refusedAbove`.
   */
  mostAllowedSoFar(): number {
    return this.allowed(2 * this.#deepest);
  }

  /** A miss up to this is allowed, whatever the later rows hold. */
  surelyAllowed(): number {
    return this.allowed(this.#deepest);
  }

  /** A larger miss is refused without waiting for the last row. */
  refusedAbove(): number {
    // A lower triangle's last row may hold a far larger distance, and the noise
    // allowed grows with that. So where only noise is allowed, there is no limit.
    if (this.#part === "lower" && this.#allowsOnlyNoise()) return Infinity;
    // A later row may hold a decimal, which would raise the limit. So use that of
    // decimals, even if every cell so far is whole.
    return this.#allowedForDecimals(2 * this.#deepest);
  }

  /**
   * The largest miss that need not even be reported. Sums of decimals are off in
   * their last bits, which is harmless where `NOISE` is allowed. Nothing is skipped
   * in whole numbers, which add up exactly, or under a tolerance, which may be 0.
   */
  negligible(): number {
    return this.#allowsOnlyNoise() ? LAST_BITS * this.#deepest : 0;
  }

  #allowsOnlyNoise(): boolean {
    return !this.hasOnlyIntegers && this.#tolerance === undefined;
  }

  #allowedForDecimals(largest: number): number {
    if (this.#tolerance === undefined) return NOISE * largest;
    return this.#tolerance + 10 ** lastPlace(largest);
  }
}
