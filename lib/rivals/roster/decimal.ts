/** Decimals as whole numbers of a small unit, so that they compare exactly. */
import { LIMITS, TOO_LARGE } from "../../limits.ts";

/** 10²² is the highest power of ten that a double holds exactly. */
const TENS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Ten to a power from 0 up: exact as far as a double allows. */
export function tenTo(power: number): number {
  return TENS[power] ?? Number(`1e${power}`);
}

/** What `placesOf` accepts, as a refusal words it. */
export const EXACT_NUMBER: string =
  `a number from 0 up, within the limit of ${LIMITS.digits} digits`;

/** How many decimal places `value` has, or -1 if it is no `EXACT_NUMBER`. */
export function placesOf(value: number): number {
  // The shift leaves only a whole number below 2³² as it was, and most marks are such.
  if (value >>> 0 === value) return 0;
  for (let places = 0; places <= LIMITS.digits && value >= 0; places++) {
    const units = Math.round(value * TENS[places]);
    if (units >= TOO_LARGE) break;
    if (units / TENS[places] === value) return places;
  }
  return -1;
}

/**
 * A value in units of the last of `places` decimal places, rounded down: 8.75
 * is 87 for one place. `valuePlaces` is how many the value itself has.
 */
export function toUnits(
  value: number,
  valuePlaces: number,
  places: number,
): number {
  const digits = Math.round(value * TENS[valuePlaces]);
  return places >= valuePlaces
    ? digits * tenTo(places - valuePlaces)
    : Math.floor(digits / TENS[valuePlaces - places]);
}

/** Such units as a decimal, with no exponent or trailing zeros: 870 is "8.7" for two places. */
export function formatUnits(units: number, places: number): string {
  if (places === 0) return String(units);
  const digits = String(units).padStart(places + 1, "0");
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(
    /\.?0*$/,
    "",
  );
}
