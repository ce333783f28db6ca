/**
 * Turns marks into whole numbers, so that they compare exactly. The unit is the
 * finest decimal place that any mark has: 8.8 and 3.85 become 880 and 385
 * hundredths. That unit is known only at the end, so `add` keeps the marks as
 * they are, and `finish` scales them.
 *
 * Every student's total must stay below 2⁵³ units, past which a double skips
 * whole numbers. Marks with too many digits for that are refused or rounded.
 */
import { grow } from "../../arrays.ts";
import { type InputError, unexpected } from "../../input_error.ts";
import { TOO_LARGE } from "../../limits.ts";
import { plural } from "../../wording.ts";
import {
  EXACT_NUMBER,
  formatUnits,
  placesOf,
  tenTo,
  toUnits,
} from "./decimal.ts";
import type { Roster } from "./roster.ts";

/** What happens to marks with too many digits: a refusal, or rounding. */
export type Precision = "exact" | "rounded";

/** Rounding keeps this many digits, which drops the noise of a mark such as 3.0000000000000004. */
const KEPT_DIGITS = 13;
/** However tiny the marks, ten to this power is still a finite double. */
const MOST_PLACES = 300;

/** Every student's marks, one after another. */
export class Marks {
  readonly #precision: Precision;
  #values: Float64Array = new Float64Array(1024);
  #length: number = 0;
  /** The most decimal places of any mark so far, and ten to that power. */
  #places: number = 0;
  #scale: number = 1;
  /** Whether some mark has more digits than can be held exactly. */
  #isTooFine: boolean = false;
  /** The highest sum of one student's marks, without their signs. */
  #highestSum: number = 0;
  /** The highest sum that stays exact, in units of the last place. */
  #mostUnits: number = Number.MAX_SAFE_INTEGER;

  constructor(precision: Precision) {
    this.#precision = precision;
  }

  /** Appends one student's marks, each of a size below `TOO_LARGE`. */
  add(marks: ArrayLike<number>, line?: number): void {
    const start = this.#length;
    this.#length += marks.length;
    if (this.#length > this.#values.length) {
      this.#values = grow(this.#values, this.#length);
    }
    let sum = 0;
    for (let s = 0; s < marks.length; s++) {
      const mark = this.#values[start + s] = marks[s];
      // The shift changes any number but a whole one from 0 to 2³² - 1.
      if (mark >>> 0 !== mark) this.#adjustUnitFor(mark, line);
      sum += Math.abs(mark);
    }
    if (sum > this.#highestSum) this.#highestSum = sum;
    // Marks that may be rounded can lose their decimals, so only the whole part must fit.
    const scale = this.#precision === "exact" ? this.#scale : 1;
    if (this.#highestSum * scale > this.#mostUnits) {
      throw this.#tooLarge(scale, line);
    }
  }

  /** Says that a mark's text had more digits than a double holds. */
  requireRounding(): void {
    this.#isTooFine = true;
  }

  /** Scales the marks to units, in place, so call it only once. */
  finish(): Pick<Roster, "marks" | "places" | "isRounded"> {
    const marks = this.#values.subarray(0, this.#length);
    const highestUnits = this.#highestSum * this.#scale;
    if (this.#isTooFine || highestUnits > this.#mostUnits) {
      const places = placesToKeep(marks);
      scaleAndRound(marks, tenTo(places));
      return { marks, places, isRounded: true };
    }
    const places = this.#places;
    if (highestUnits >= TOO_LARGE) {
      // From 10¹⁵ up, mark × scale may be off by one, so convert by digits.
      marks.forEach((mark, at) => {
        marks[at] = toUnits(mark, placesOf(Math.abs(mark)), places);
      });
    } else if (places > 0) scaleAndRound(marks, this.#scale);
    return { marks, places, isRounded: false };
  }

  /**
   * Adjusts to a mark that is fractional, negative or large. It may raise
   * `#places` and `#scale`, lower `#mostUnits`, or set `#isTooFine`.
   */
  #adjustUnitFor(mark: number, line?: number): void {
    // Marks on both sides of 0 can differ by twice their size.
    if (mark < 0) this.#mostUnits = Math.floor(Number.MAX_SAFE_INTEGER / 2);
    if (this.#isTooFine) return;
    const size = Math.abs(mark);
    // Most marks are whole in the unit so far, and so change nothing.
    const units = Math.round(size * this.#scale);
    if (units < TOO_LARGE && units / this.#scale === size) return;
    const places = placesOf(size);
    if (places < 0 && this.#precision === "exact") {
      throw unexpected(`the mark ${mark}`, EXACT_NUMBER, line);
    }
    this.#isTooFine = places < 0;
    this.#places = Math.max(this.#places, places);
    this.#scale = tenTo(this.#places);
  }

  #tooLarge(scale: number, line?: number): InputError {
    const places = scale > 1 ? this.#places : 0;
    return unexpected(
      `marks with ${places} decimal places and a total near ${
        this.#highestSum.toPrecision(3)
      }`,
      `totals within the limit of ${
        formatUnits(this.#mostUnits, places)
      }, to stay exact`,
      line,
    );
  }
}

/** The note for a roster whose marks were rounded. */
export function noteOnRounding(places: number): string {
  return `rounded the marks to ${plural(places, "decimal place")}, ` +
    "as they have more digits than exact arithmetic holds";
}

/** The decimal places that leave the largest mark `KEPT_DIGITS` digits: 11 for 87.5. */
function placesToKeep(marks: Float64Array): number {
  const largest = marks.reduce(
    (most, mark) => Math.max(most, Math.abs(mark)),
    0,
  );
  const places = KEPT_DIGITS - 1 - Math.floor(Math.log10(largest || 1));
  return Math.min(MOST_PLACES, Math.max(0, places));
}

function scaleAndRound(marks: Float64Array, scale: number): void {
  for (let at = 0; at < marks.length; at++) {
    marks[at] = Math.round(marks[at] * scale);
  }
}
