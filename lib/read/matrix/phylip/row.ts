/** One row of a matrix under a count. The contest's format is PHYLIP without names or wrapping. */
import { unexpected } from "../../../input_error.ts";
import { columnsOf, type Row } from "../../../island/matrix.ts";
import { plural, quote } from "../../../wording.ts";
import { wordEnd } from "../../bytes.ts";
import type { Scanner } from "../../scanner.ts";
import { readDistances, startRow } from "../distances.ts";
import type { Layout } from "../layout/layout.ts";
import { nameEnd, type Naming } from "./naming.ts";

/** How the rows are written. */
export interface RowStyle extends Layout {
  readonly naming: Naming;
}

/** Moves to the line where row `index` of `size` starts, or refuses. */
export async function awaitRow(
  scanner: Scanner,
  index: number,
  size: number,
): Promise<void> {
  if (await scanner.awaitLine()) return;
  const found = `the end of the input after ${plural(index, "row")}`;
  throw unexpected(found, plural(size, "row"), scanner.line);
}

/** Refuses anything after the last of `size` rows. */
export async function awaitEnd(scanner: Scanner, size: number): Promise<void> {
  if (!await scanner.awaitLine()) return;
  const found = `an extra row, ${quote(scanner.peekLine())}`;
  throw unexpected(found, `only ${plural(size, "row")}`, scanner.line);
}

/** Reads row `index`, which is next in the input, and returns its name. */
export async function readRow(
  scanner: Scanner,
  style: RowStyle,
  index: number,
  row: Row,
): Promise<string> {
  const { naming, part } = style;
  const size = row.cells.length;
  const [first, end] = columnsOf(style, index, size);
  const isBlank = naming === "none" && first === end;
  if (!isBlank && !scanner.hasLine()) await awaitRow(scanner, index, size);
  startRow(row, index, scanner.line);
  if (isBlank) return "";
  const afterName = nameEnd(scanner, naming);
  const name = naming === "none"
    ? ""
    : scanner.text(scanner.at, afterName).trim();
  scanner.at = afterName;
  let column = readDistances(scanner, row, index, first);
  while (column < end && naming !== "none") {
    if (!(scanner.hasLine() || await scanner.awaitLine())) break;
    if (startsWithName(scanner)) break;
    column = readDistances(scanner, row, index, column);
  }
  if (column === end) return name;
  const which = naming === "none" ? index + 1 : quote(name);
  const kind = naming === "none" ? "the" : "a PHYLIP";
  const shape = part === "square" ? "" : ` in ${kind} ${part} triangle`;
  throw unexpected(
    `${plural(column - first, "distance")} in row ${which}`,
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
