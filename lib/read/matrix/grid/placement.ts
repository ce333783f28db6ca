/** Where a layout's cells stand in a table. One layout can be written in a few ways. */
import { fold } from "../../../fold.ts";
import { LIMITS } from "../../../limits.ts";
import { isMissing } from "../../numbers.ts";
import { isNumberOrSlip, isWord } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import type { Layout } from "../layout/layout.ts";

/** A layout, and the small things in which its writers differ. */
export interface Placement extends Layout {
  /** The first row of distances. A header stands just above it. */
  readonly first: TableRow | undefined;
  readonly firstLine: number;
  /** The columns left of the table: empty, or with the rows' numbers. */
  readonly indent: number;
  readonly isNumbered: boolean;
  readonly corner: string | undefined;
  /** The header's names, without the corner. */
  readonly names: readonly string[];
  readonly headerLine: number | undefined;
  /** Whether an upper triangle's rows all start on the left. */
  readonly isFlush: boolean;
  /** Whether a lower triangle leaves out its first row, which has no cells. */
  readonly lacksTip: boolean;
  /** Unknown for a lower triangle that no header counts. */
  readonly size: number | undefined;
}

/** Each way in which the rows, from the first on, could hold the layout. */
export function* placementsOf(
  layout: Layout,
  rows: readonly TableRow[],
): Generator<Placement> {
  const { part, header, labels, diagonal } = layout;
  const body = rows.slice(+header);
  const margin = Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));
  const isNumbered = labels && areNumbered(body, margin);
  const mayLackTip = part === "lower" && !diagonal && (header || !labels);
  for (const isFlush of part === "upper" ? [false, true] : [false]) {
    // With nothing beside or above it, such a triangle's first column is empty.
    const isInset = part === "upper" && !isFlush && !diagonal && !header &&
      !labels;
    const indent = margin + +isNumbered -
      +(isInset && !isMissing(rows[0].cells[margin] || "0"));
    // R leaves out the corner.
    for (const hasCorner of header && labels ? [true, false] : [false]) {
      const names = header
        ? rows[0].cells.slice(hasCorner ? indent + 1 : margin)
        : [];
      const corner = header && labels && !hasCorner
        ? undefined
        : rows[0].cells[indent] ?? "";
      for (const lacksTip of mayLackTip ? [false, true] : [false]) {
        // The last column of such a triangle has no cells, and may lack its name.
        const isOpen = part === "lower" &&
          (!header ||
            labels &&
              (lacksTip ||
                !diagonal && arePlaceholders(names, body[0]?.cells[indent])));
        const size = isOpen
          ? undefined
          : header
          ? names.length
          : widthOf(body, isFlush) - indent - +labels + +(isFlush && !diagonal);
        yield {
          ...layout,
          first: body[0],
          firstLine: rows[0].line + +header,
          indent,
          isNumbered,
          corner,
          names,
          headerLine: header ? rows[0].line : undefined,
          isFlush,
          lacksTip,
          size,
        };
      }
    }
  }
}

/** R heads nameless columns V1, V2 and so on. Papers number them, above words. */
export function arePlaceholders(
  names: readonly string[],
  firstLabel: string = "",
): boolean {
  const from = names[0] === "0" ? 0 : 1;
  return names.every((name, at) => name === `V${at + 1}`) ||
    isWord(firstLabel) && names.every((name, at) => name === `${from + at}`);
}

/** Whether a column's name stands for a row's label, perhaps as R rewrote it. */
export function namesAgree(label: string, name: string): boolean {
  if (label === name || fold(label) === fold(name)) return true;
  if (label.length > LIMITS.nameBytes) return false;
  const dotted = label.replace(/[^\p{L}\p{N}_]/gu, ".");
  return [dotted, `X${dotted}`, `${dotted}.`].includes(name);
}

/** As in a paper: 1, 2, 3 down the side, and then the names. */
function areNumbered(rows: readonly TableRow[], column: number): boolean {
  return rows.length > 1 &&
    rows.every(({ cells }, at) =>
      cells[column]?.replace(/[.()[\]]/g, "") === `${at + 1}` &&
      isWord(cells[column + 1] ?? "") && !isNumberOrSlip(cells[column + 1])
    );
}

/** The first row's last distances may be empty, which the second row shows. */
function widthOf(
  [first, second]: readonly TableRow[],
  isFlush: boolean,
): number {
  const shown = isFlush ? 0 : second?.cells.length ?? 0;
  return Math.max(first.cells.length, Math.min(shown, first.width));
}
