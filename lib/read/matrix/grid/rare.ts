/**
 * A few variants are possible but rare. They are tested after all the others,
 * so they are taken only if nothing else passes, and else offered in the note.
 */
import { isMissing } from "../../numbers.ts";
import { isNearlyNumber, isNumeric } from "../../table/decimal_mark.ts";
import type { Trial } from "../layout/trial.ts";
import type { Placement } from "./placement.ts";

/** O(the trial's rows). */
export function isRare({ layout, names }: Trial<Placement>): boolean {
  return hasDashForCorner(layout) || hasCountingFirstRow(layout) ||
    lacksFirstColumn(layout) || hasTitleWithoutSign(layout) ||
    hasFractionsForNames(layout, names);
}

/** Before numbers, a dash or NA is likelier to start a diagonal than a header. */
function hasDashForCorner({ corner, names }: Placement): boolean {
  return Boolean(corner && isMissing(corner)) && isNumeric(names[0] ?? "");
}

/** `a,1,2,3` above `b,4,5` is likelier a triangle's first row than numbered columns. */
function hasCountingFirstRow(
  { corner, hasPlaceholders, names, isFlush, diagonal }: Placement,
): boolean {
  return Boolean(corner) && hasPlaceholders && isNumeric(names[0]) &&
    isFlush && !diagonal;
}

/** `1,2,3` above `,4,5` is likelier a header than a triangle's first row. */
function lacksFirstColumn({ firstColumn }: Placement): boolean {
  return firstColumn < 0;
}

/** 0.5 is likelier a distance than a name, unless a diagonal or a second mention bears it out. */
function hasFractionsForNames(
  { header, labels, diagonal }: Placement,
  names: readonly string[],
): boolean {
  return !diagonal && header !== labels &&
    names.some((name) => isNumeric(name) && /[.,]/.test(name));
}

/**
 * A lone word above labelled rows is likelier the first sample than a title,
 * unless the rows end in a diagonal that stands out from their other cells.
 */
function hasTitleWithoutSign(
  { part, hasShortTitle, labels, body, labelColumn }: Placement,
): boolean {
  if (!hasShortTitle || !labels || part !== "lower") return false;
  const last = body[0].cells.at(-1) ?? "";
  const isLikeDiagonal = (isNearlyNumber(last) || /^[-–—]+$/.test(last)) &&
    body.every(({ cells }) => cells.at(-1) === last);
  const cells = body.flatMap((row) => row.cells.slice(labelColumn + 1));
  return !isLikeDiagonal || cells.every((cell) => cell === last);
}
