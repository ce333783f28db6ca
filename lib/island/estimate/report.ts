/** Writes the notes that tell the user how well an estimated tree fits. */
import { plural } from "../../wording.ts";
import { countryName, type FitReport, type Island } from "../island.ts";

const METHODS = {
  nj: "neighbour joining",
  bme: "balanced minimum evolution",
  upgma: "average linkage",
} as const;
const SHOWN_DIGITS = 6;

/** What a reader of an estimated tree should know; nothing for an exact one. */
export function notesOnFit({ fit, labels, seaside }: Island): string[] {
  if (fit === undefined || seaside === 1) return [];
  const { method, rmsMiss, negativeLengths } = fit;
  const notes = notesOnAsymmetry(fit);
  if (negativeLengths > 0) {
    notes.push(`set ${plural(negativeLengths, "negative length")} to 0`);
  }
  notes.push(
    `${METHODS[method]} (${method}): root-mean-square miss ` +
      `${shown(rmsMiss)}, largest miss ${largestMissOf(fit, labels)}`,
  );
  return notes;
}

/** Says that a square's halves differed, if they did. */
export function notesOnAsymmetry(fit?: FitReport): string[] {
  if (!fit?.largestAsymmetry) return [];
  return [
    `the matrix is not symmetric, by up to ${shown(fit.largestAsymmetry)}: ` +
    "used the mean of its two halves",
  ];
}

/** The largest miss and its two samples, such as `0.5 between "elm" and "oak"`. */
export function largestMissOf(
  { largestMiss, largestMissBetween }: FitReport,
  labels: readonly string[] | undefined,
  digits?: number,
): string {
  const [a, b] = largestMissBetween.map((one) => countryName(one, labels));
  return `${shown(largestMiss, digits)} between ${a} and ${b}`;
}

function shown(value: number, digits: number = SHOWN_DIGITS): number {
  return Number(value.toPrecision(digits));
}
