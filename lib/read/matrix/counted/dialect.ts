/**
 * The ways to write a matrix under a count, and how one row is read in each.
 * The contest's format is PHYLIP without names or wrapping.
 */
import { unexpected } from "../../../input_error.ts";
import type { Layout, Row } from "../../../island/matrix.ts";
import { counted, quote } from "../../../wording.ts";
import { readDistances } from "../distances.ts";
import { isLineEnd, skipBlanks, wordEnd } from "../../bytes.ts";
import type { Scanner } from "../../scanner.ts";

const STRICT_NAME_LENGTH = 10;

/** How the rows are written. */
export interface Dialect {
  /** A relaxed name is the first word; a strict one, the first ten columns. */
  readonly naming: "none" | "relaxed" | "strict";
  readonly layout: Layout;
  readonly hasDiagonal: boolean;
}

/** The statement's format. */
export const CONTEST_DIALECT: Dialect = {
  naming: "none",
  layout: "square",
  hasDiagonal: true,
};

/** PHYLIP's five layouts under one naming, the commonest first. */
export function phylipDialects(naming: "relaxed" | "strict"): Dialect[] {
  return [
    { naming, layout: "square", hasDiagonal: true },
    { naming, layout: "lower", hasDiagonal: false },
    { naming, layout: "upper", hasDiagonal: false },
    { naming, layout: "lower", hasDiagonal: true },
    { naming, layout: "upper", hasDiagonal: true },
  ];
}

/** Whether both namings give the current line the same name. */
export function namingsAgree(scanner: Scanner): boolean {
  const after = (naming: Dialect["naming"]): number =>
    skipBlanks(scanner.bytes, nameEnd(scanner, naming));
  return after("relaxed") === after("strict");
}

/** Moves to the line where row `index` of `size` starts, or refuses. */
export async function awaitRow(
  scanner: Scanner,
  index: number,
  size: number,
): Promise<void> {
  if (await scanner.awaitLine()) return;
  const found = `the end of the input after ${counted(index, "row")}`;
  throw unexpected(found, `${size} rows`, scanner.line);
}

/** Refuses anything after the last of `size` rows. */
export async function awaitEnd(scanner: Scanner, size: number): Promise<void> {
  if (!await scanner.awaitLine()) return;
  const found = `an extra row, ${quote(scanner.peekLine())}`;
  throw unexpected(found, `only ${size} rows`, scanner.line);
}

/** Reads row `index`, which starts on the current line; returns its name. */
export async function readRow(
  scanner: Scanner,
  { naming, layout, hasDiagonal }: Dialect,
  index: number,
  row: Row,
): Promise<string> {
  const diagonal = hasDiagonal ? 1 : 0;
  const first = layout === "upper" ? index + 1 - diagonal : 0;
  const end = layout === "lower" ? index + diagonal : row.cells.length;
  row.line = scanner.line;
  row.isWhole = true;
  row.cells[index] = 0;
  const afterName = nameEnd(scanner, naming);
  const name = scanner.text(scanner.at, afterName).trim();
  scanner.at = afterName;
  let column = readDistances(scanner, row, first);
  while (column < end && naming !== "none") {
    if (!(scanner.hasLine() || await scanner.awaitLine())) break;
    if (startsWithName(scanner)) break;
    column = readDistances(scanner, row, column);
  }
  if (column === end) return name;
  const which = naming === "none" ? index + 1 : quote(name);
  const shape = layout === "square" ? "" : ` in a PHYLIP ${layout} triangle`;
  throw unexpected(
    `${counted(column - first, "distance")} in row ${which}`,
    `${end - first}${shape}`,
    row.line,
  );
}

function nameEnd({ bytes, at }: Scanner, naming: Dialect["naming"]): number {
  if (naming === "none") return at;
  if (naming === "relaxed") return wordEnd(bytes, skipBlanks(bytes, at));
  for (let n = 0; n < STRICT_NAME_LENGTH && !isLineEnd(bytes[at]); n++) {
    do at++; while ((bytes[at] & 0xc0) === 0x80);
  }
  return at;
}

/** Tells the next row from the rest of a wrapped one, for a better message. */
function startsWithName(scanner: Scanner): boolean {
  const { bytes, at } = scanner;
  const isLetterOrLater = bytes[at] >= 65;
  if (!isLetterOrLater) return false;
  return !/^(nan|na|inf)$/i.test(scanner.text(at, wordEnd(bytes, at)));
}
