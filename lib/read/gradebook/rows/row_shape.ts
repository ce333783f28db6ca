/** Refuses a row whose cells would be read under the wrong headings. */
import { unexpected } from "../../../input_error.ts";
import { LIMITS } from "../../../limits.ts";
import { plural } from "../../../wording.ts";
import { isDigit } from "../../bytes.ts";
import { linesUp, type TableRow } from "../../table/table.ts";
import type { Columns } from "../columns/columns.ts";
import type { Header } from "../header/header.ts";
import { optionToExclude } from "./remarks.ts";

/** Refuses a row with too many cells or too few. `label` is what the user would call it. O(columns). */
export function requireWidth(
  row: TableRow,
  header: Header,
  label: string,
): void {
  const { headings, width, isLacking, line } = header;
  // A lone cell is most likely a remark, and has no marks to misplace.
  const isLoneCell = row.width === 1;
  if (linesUp(row, headings.length, width)) return;
  if (isLoneCell || isNewcomer(row, header)) return;
  const model = isLacking ? `on line ${line}` : `in the header on line ${line}`;
  const remedy = label.length <= LIMITS.nameBytes
    ? `mend the row, or use ${optionToExclude(label)}`
    : "mend the row";
  throw unexpected(
    plural(row.width, "cell"),
    `${headings.length}, as ${model}: ${remedy}`,
    row.line,
  );
}

/** Refuses a row that has the subjects' headings again, as a second table would. */
export function refuseRepeatedHeader(
  { cells, line }: TableRow,
  { header, name: [nameColumn], subjects }: Columns,
  name: string,
): void {
  // Shortcuts: a row is not the header again if its first mark is blank, or if that
  // starts with a digit and the name is not the name's heading.
  const firstMark = cells[subjects[0]];
  if (!firstMark) return;
  const hasOwnName = name !== header.headings[nameColumn];
  if (hasOwnName && isDigit(firstMark.charCodeAt(0))) return;

  const isHeading = (column: number): boolean =>
    Boolean(cells[column]) && header.matches(cells[column]).includes(column);
  if (!subjects.every(isHeading)) return;
  throw unexpected(
    `the header of line ${header.line} repeated`,
    "one table: save each in a file of its own",
    line,
  );
}

/** The row of a student who joins in mid-term stops before the columns of earlier weeks. */
function isNewcomer(row: TableRow, { headings, added }: Header): boolean {
  const ownColumns = 1 + headings.findLastIndex((_, at) => !added.has(at));
  return added.size > 0 && linesUp(row, ownColumns, ownColumns);
}
