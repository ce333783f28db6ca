/**
 * Where no layout passes, most have failed only because they are not the file's.
 * The real trouble is with one that takes for names just what looks like names.
 */
import type { CellOptions } from "../../../island/matrix.ts";
import { isWord } from "../../table/decimal_mark.ts";
import type { Trial } from "../layout/trial.ts";
import type { Frame } from "./frame.ts";
import { isName, most, namesAgree } from "./names.ts";
import type { Placement } from "./placement.ts";
import { squareHasBothHalves } from "./rules.ts";

/** Those trials, with the likelier shape first. */
export function suspectsAmong(
  trials: readonly Trial<Placement>[],
  { rows, labelColumn }: Frame,
  options: CellOptions,
): Trial<Placement>[] {
  const top = rows[0].cells.filter(Boolean);
  const side = rows.map(({ cells }) => cells[labelColumn] ?? "");
  const hasBoth = trials.some(({ layout }) => hasAgreeingNames(layout));
  const hasHeader = hasBoth || (top.length > 1 && most(top, isWord));
  const hasLabels = hasBoth || most(side.slice(hasHeader ? 1 : 0), isName);
  const named = trials.filter(({ layout: { header, labels } }) =>
    header === hasHeader && labels === hasLabels
  );
  const triangles = named.filter(({ layout }) => layout.part !== "square");
  const [square] = named.filter(({ layout }) => layout.part === "square");
  const [first, second] = square.layout.body;
  // A triangle that has gone wrong is also a square with one half missing.
  const isTriangle = first?.width < second?.width ||
    (!square.refusal && squareHasBothHalves(square, options) !== undefined);
  if (!isTriangle) return [square, ...triangles];
  return square.refusal ? [...triangles, square] : triangles;
}

/** Whether a header gives most labels or stands in for them, with no distance in its corner. */
function hasAgreeingNames(placement: Placement): boolean {
  const { part, header, labels, corner = "", labelColumn, body } = placement;
  if (part !== "square" || !header || !labels) return false;
  if (corner !== "" && !isName(corner)) return false;
  const names = placement.names.slice(0, body.length + 1);
  return placement.hasPlaceholders ||
    most(
      body,
      ({ cells }) => names.some((name) => namesAgree(cells[labelColumn], name)),
    );
}
