/** Decimals as whole numbers of a small unit, so that they compare exactly. */
import { LIMITS, TOO_LARGE } from "../../limits.ts";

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
  if (value >>> 0 === value) return 0;
  for (let places = 0; places <= LIMITS.digits && value >= 0; places++) {
    const units = Math.round(value * TENS[places]);
    if (units >= TOO_LARGE) break;
    if (units / TENS[places] === value) return places;
  }
  return -1;
}

/** A value that has `own` places, in units of `places` places, rounded down. */
export function toUnits(value: number, own: number, places: number): number {
  const digits = Math.round(value * TENS[own]);
  return places >= own
    ? digits * tenTo(places - own)
    : Math.floor(digits / TENS[own - places]);
}

/** Units of `places` places as a plain decimal, with no trailing zeros. */
export function formatUnits(units: number, places: number): string {
  if (places === 0) return String(units);
  const digits = String(units).padStart(places + 1, "0");
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(
    /\.?0*$/,
    "",
  );
}
