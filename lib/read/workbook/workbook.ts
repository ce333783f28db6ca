// deno-lint-ignore-file no-import-prefix -- by URL there is no import map
/** One sheet of an .xlsx workbook as a table, through hucre. */
import { readXlsx, type Sheet } from "npm:hucre@1.0.0/xlsx";
import { fold } from "../../fold.ts";
import { unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import type { Chunks } from "../decode.ts";
import {
  addRow,
  heldTable,
  type Table,
  type TableRow,
} from "../table/table.ts";
import { damagedWorkbook, readArchive } from "./archive.ts";

/** Holds the whole sheet: the one named, or else the first that is not hidden. */
export async function readWorkbook(
  chunks: Chunks,
  wanted: string | undefined,
  skip: number,
  note: Note,
): Promise<Table> {
  const file = await readArchive(chunks);
  const names: string[] = [];
  let isFound = false;
  const { sheets: [sheet] } = await readXlsx(file, {
    readStyles: true,
    sheets({ name, hidden, veryHidden }) {
      const isShown = !hidden && !veryHidden;
      const fits = wanted === undefined ? isShown : fold(name) === fold(wanted);
      if (isShown) names.push(quote(name));
      return fits && !isFound && (isFound = true);
    },
  }).catch((error) => Promise.reject(refusalOf(error)));
  if (sheet === undefined) {
    const found = wanted ? `no sheet named ${quote(wanted)}` : "no sheet";
    throw unexpected(found, `one of ${listed(names)}`);
  }
  const choice = `the sheets are ${listed(names)}, and ${
    option("sheet")
  } chooses`;
  const head = rowsOf(sheet).filter(({ line }) => line > skip);
  if (head.length === 0) {
    const found = `nothing in the sheet ${quote(sheet.name)}`;
    throw unexpected(found, names.length > 1 ? `data: ${choice}` : "data");
  }
  if (names.length > 1) {
    note(`reading the sheet ${quote(sheet.name)}; ${choice}`);
  }
  return heldTable(head);
}

function refusalOf(error: unknown): Error {
  if (!/cells.*limit|limit.*cells/is.test(String(error))) {
    return damagedWorkbook();
  }
  const wanted = "no stray cell far from the table, or the sheet saved as CSV";
  return unexpected("a sheet that spans too many cells", wanted);
}

function rowsOf({ rows, cells, merges }: Sheet): TableRow[] {
  const grid = rows.map((values, row) =>
    values.slice(0, values.findLastIndex((value) => value !== null) + 1).map((
      value,
      column,
    ) =>
      typeof value === "number"
        ? shown(value, cells?.get(`${row},${column}`)?.style?.numFmt)
        : value instanceof Date
        ? value.toJSON() ?? ""
        : String(value ?? "")
    )
  );
  // A cell that is merged downward, such as a class, holds for each of its rows.
  for (const { startRow, endRow, startCol } of merges ?? []) {
    const text = grid[startRow]?.[startCol];
    for (let row = startRow + 1; text && row <= endRow && grid[row]; row++) {
      if (!grid[row].some(Boolean)) continue;
      while (grid[row].length < startCol) grid[row].push("");
      grid[row][startCol] = text;
    }
  }
  const table: TableRow[] = [];
  for (const [row, texts] of grid.entries()) {
    addRow(table, texts, row + 1, rows[row].length);
  }
  return table;
}

/** A number as it was saved, but a percentage as its format shows it. */
function shown(value: number, format: string = ""): string {
  const percent = /(?:\.([0#?]+))?\s*%/.exec(
    format.replace(/"[^"]*"|\\./g, ""),
  );
  if (percent === null) return String(value);
  const scale = 10 ** (percent[1]?.length ?? 0);
  const units = Math.round(
    Number(Math.abs(100 * scale * value).toPrecision(15)),
  );
  return `${Math.sign(value) * units / scale}%`;
}
