/** Sums of decimals have stray last digits: 0.1 + 0.2 is 0.30000000000000004. This rounds them off. */

/**
 * Lengths keep 13 significant digits of the largest distance. That is well
 * above a double's own error and that of files saved with 15 digits.
 */
export const KEPT_DIGITS = 13;
/** The power of ten of the smallest double. */
const LOWEST_PLACE = -324;

/** The power of ten of the last digit kept: -10 if the `largest` distance is 250. */
export function lastPlace(largest: number): number {
  const leading = Math.max(LOWEST_PLACE, Math.floor(Math.log10(largest)));
  return leading - (KEPT_DIGITS - 1);
}

/** Rounds to a multiple of `10 ** place`, which prints with no digit after that place. */
export function roundTo(place: number, value: number): number {
  // Powers of ten near the smallest double are inexact, so scale up first.
  const units = place < -302
    ? value * 1e100 / 10 ** (place + 100)
    : value / 10 ** place;
  // Multiplying back would bring stray digits again, and parsing does not.
  return Number(`${Math.round(units)}e${place}`);
}

/** How to round lengths, given the `largest` distance. Halves of whole numbers stay exact. */
export function rounding(largest: number): (length: number) => number {
  const place = lastPlace(largest);
  return (length) =>
    Number.isInteger(2 * length) ? length : roundTo(place, length);
}

/** The factor that moves the last digit kept to the units: 1e10 if the `largest` is 100. */
export function scaleFor(largest: number): number {
  // 1e22 is the last power of ten that a double holds exactly.
  return 10 ** Math.min(22, Math.max(0, -lastPlace(largest)));
}
