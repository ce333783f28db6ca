/**
 * Some readings of a table are possible but rare, so trials.ts puts them after
 * the usual ones. If one passes and is not taken, `takeFirst` still tells the
 * user of it.
 */
import { isMissing } from "../../numbers.ts";
import { isNearlyNumber, isNumeric } from "../../table/cell_kinds.ts";
import type { Trial } from "../layout/trial.ts";
import type { Placement } from "./placement.ts";

/** Whether the trial is such a reading. O(its cells). */
export function isRare({ layout, names }: Trial<Placement>): boolean {
  return hasDashForCorner(layout) || takesDistancesForNumbering(layout) ||
    lacksFirstColumn(layout) || takesLabelForTitle(layout) ||
    hasFractionsForNames(layout, names);
}

/**
 * `-,3,4` or `NA,3,4` is likelier a row that starts on its diagonal than a
 * header.
 */
function hasDashForCorner({ corner, names }: Placement): boolean {
  return Boolean(corner && isMissing(corner)) && isNumeric(names[0] ?? "");
}

/** `a,1,2,3` above `b,4,5` is likelier a triangle's first row than numbered columns. */
function takesDistancesForNumbering(
  { corner, hasPlaceholders, names, isFlush, diagonal }: Placement,
): boolean {
  return Boolean(corner) && hasPlaceholders && isNumeric(names[0]) &&
    isFlush && !diagonal;
}

/**
 * `1,2,3` above `,4,5` is likelier a header than the first row of an upper triangle
 * that is written without its first column (see upper.ts).
 */
function lacksFirstColumn({ firstColumn }: Placement): boolean {
  return firstColumn < 0;
}

/**
 * 0.5 is likelier a distance than a name, unless the layout is borne out by a
 * diagonal, or by a header and labels that agree.
 */
function hasFractionsForNames(
  { header, labels, diagonal }: Placement,
  names: readonly string[],
): boolean {
  return !diagonal && header !== labels &&
    names.some((name) => isNumeric(name) && /[.,]/.test(name));
}

/**
 * A lone word above labelled rows is likelier the first sample than a title,
 * unless the rows end in a diagonal.
 */
function takesLabelForTitle(placement: Placement): boolean {
  const { part, hasAmbiguousTitle, labels } = placement;
  return hasAmbiguousTitle && labels && part === "lower" &&
    !endInDiagonal(placement);
}

/** Whether all rows end in the same number or dash, and some other cell differs. */
function endInDiagonal({ body, labelColumn }: Placement): boolean {
  const last = body[0].cells.at(-1) ?? "";
  if (!isNearlyNumber(last) && !/^[-–—]+$/.test(last)) return false;
  const distances = body.flatMap(({ cells }) => cells.slice(labelColumn + 1));
  return body.every(({ cells }) => cells.at(-1) === last) &&
    distances.some((cell) => cell !== last);
}
