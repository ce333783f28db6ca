/**
 * The ways to write a matrix under a count, and how one row is read in each.
 * The contest's format is PHYLIP without names or wrapping.
 */
import { unexpected } from "../../../input_error.ts";
import type { Layout } from "../../../island/matrix.ts";
import { counted, quote } from "../../../wording.ts";
import { wordEnd } from "../../bytes.ts";
import type { Scanner } from "../../scanner.ts";
import { type DraftRow, readDistances, startRow } from "../distances.ts";
import { columnsOf, type Shape } from "../shape.ts";
import { nameEnd, type Naming } from "./naming.ts";

/** How the rows are written. */
export interface Dialect extends Shape {
  readonly naming: Naming;
}

/** The five shapes under one naming, the commonest first. */
export function dialectsOf(naming: Naming): Dialect[] {
  const triangles: Layout[] = ["lower", "upper"];
  return [
    { naming, layout: "square", hasDiagonal: true },
    ...[false, true].flatMap((hasDiagonal) =>
      triangles.map((layout) => ({ naming, layout, hasDiagonal }))
    ),
  ];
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

/** Reads row `index`, which is next in the input, and returns its name. */
export async function readRow(
  scanner: Scanner,
  dialect: Dialect,
  index: number,
  row: DraftRow,
): Promise<string> {
  const { naming, layout } = dialect;
  const size = row.cells.length;
  const [first, end] = columnsOf(dialect, index, size);
  const isBlank = naming === "none" && first === end;
  if (!isBlank && !scanner.hasLine()) await awaitRow(scanner, index, size);
  startRow(row, index, scanner.line);
  if (isBlank) return "";
  const afterName = nameEnd(scanner, naming);
  const name = naming === "none"
    ? ""
    : scanner.text(scanner.at, afterName).trim();
  scanner.at = afterName;
  let column = readDistances(scanner, row, first);
  while (column < end && naming !== "none") {
    if (!(scanner.hasLine() || await scanner.awaitLine())) break;
    if (startsWithName(scanner)) break;
    column = readDistances(scanner, row, column);
  }
  if (column === end) return name;
  const which = naming === "none" ? index + 1 : quote(name);
  const kind = naming === "none" ? "the" : "a PHYLIP";
  const shape = layout === "square" ? "" : ` in ${kind} ${layout} triangle`;
  throw unexpected(
    `${counted(column - first, "distance")} in row ${which}`,
    `${end - first}${shape}`,
    row.line,
  );
}

/** Tells the next row from the rest of a wrapped one, for a better message. */
function startsWithName(scanner: Scanner): boolean {
  const { bytes, at } = scanner;
  const isLetterOrLater = bytes[at] >= 65;
  if (!isLetterOrLater) return false;
  return !/^(nan|na|inf)$/i.test(scanner.text(at, wordEnd(bytes, at)));
}
