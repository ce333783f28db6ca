/**
 * What a layout must pass to be chosen. Its reader has held the rows to the
 * first three rules already: they have the layout's widths, a number stands
 * wherever a distance belongs, and header and labels agree.
 */
import { quote } from "../../../wording.ts";
import { isMissing } from "../../numbers.ts";
import { isNumberOrSlip, isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { Trial } from "./trial.ts";

/** What was found against a trial, if anything. `own` is the diagonal's due. */
type Rule = (trial: Trial, own: number) => string | false;

/** Tools that work in single precision leave this much on the diagonal. */
const NOISE = 1e-6;

/** A layout that fails one of these is not the file's. */
export const RULES: readonly Rule[] = [
  hasNumbers,
  squareHasBothHalves,
  edgeIsNoDiagonal,
  cornerIsNoDistance,
  namesAreNoSlips,
];

/** Of the layouts that may be the file's, the first to pass these is taken. */
export const PREFERENCES: readonly ((trial: Trial, own: number) => boolean)[] =
  [
    diagonalIs,
    function nothingIsMissing(trial) {
      return !trial.some(Number.isNaN);
    },
    function namesAreNoFractions({ names, layout }) {
      return layout.diagonal || layout.header && layout.labels ||
        !names.some((name) => isNumeric(name) && /[.,]/.test(name));
    },
    // In a padded triangle with no diagonal, the first row starts with one empty cell.
    function paddingIsWhole(
      { layout: { indent = 0, labels }, names, diagonal },
    ) {
      return indent === 0 ||
        (indent > 0 &&
          (labels || !names.some(isNumeric) || diagonal.some(Number.isFinite)));
    },
    function cornerIsNoDash({ layout, corner = "", names }) {
      return !(layout.header && layout.labels && corner && isMissing(corner) &&
        isNumeric(names[0]));
    },
  ];

/** Whether every cell that is written on the diagonal is `own`. */
export function diagonalIs({ diagonal }: Trial, own: number): boolean {
  return !diagonal.some((cell) => Math.abs(cell - own) > NOISE);
}

function hasNumbers(trial: Trial): string | false {
  return !trial.some(Number.isFinite) &&
    !trial.diagonal.some(Number.isFinite) && "no numbers";
}

/** Else every triangle would pass for a square with cells missing. */
export function squareHasBothHalves(
  { layout, before, after }: Trial,
): string | false {
  const [lower, upper] = [before, after].map((half) =>
    half.some((cells, leaf) =>
      cells.subarray(0, half === after ? half.length - leaf - 1 : leaf).some(
        Number.isFinite,
      )
    )
  );
  return layout.part === "square" && lower !== upper &&
    "a square with one half missing";
}

/** Zeros all down a triangle's edge are its diagonal, unless all samples are alike. */
function edgeIsNoDiagonal(trial: Trial, own: number): string | false {
  const { layout, edge, names } = trial;
  const isLabelled = layout.labels && !layout.header && names.every(isWord);
  if (layout.diagonal || isLabelled) return false;
  return edge.every((cell) => cell === own || Number.isNaN(cell)) &&
    trial.some((cell) => cell !== own) && "a diagonal where distances belong";
}

/** Else a first cell that is not 0 would turn a row and a column into names. */
function cornerIsNoDistance(
  { layout, corner = "", names, diagonal }: Trial,
): string | false {
  if (layout.header && layout.labels) {
    return isNumberOrSlip(corner) && names.some(isNumeric) &&
      `the number ${quote(corner)} in the corner`;
  }
  return layout.part === "square" && !layout.header && !layout.labels &&
    corner === "" &&
    diagonal.slice(1).every(Number.isFinite) && "an empty corner";
}

/** With no diagonal, one spoilt distance would turn its row or column into names. */
function namesAreNoSlips({ layout, names }: Trial): string | false {
  const odd = names.filter((name) => !isNumeric(name));
  return !layout.diagonal && layout.header !== layout.labels &&
    names.length > 2 &&
    odd.length === 1 && isNumberOrSlip(odd[0]) &&
    `${quote(odd[0])} among numbers`;
}
