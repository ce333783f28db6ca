/**
 * Reads the cells of a worksheet as text. Its XML looks like this:
 *
 *     <row r="2">
 *       <c r="A2" t="s"><v>7</v></c>      shared string number 7
 *       <c r="B2" s="3"><v>0.85</v></c>   the number 0.85, in style number 3
 *     </row>
 *
 * `r` is the position, `t` the type and `s` the style. `CellText` gathers what
 * one cell holds, and `Grid` puts it in its row. Dates and padded numbers are
 * formatted last, because they need a library that is slow to load.
 */

import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../wording.ts";
import { addRow, type TableRow, tooWide } from "../table/table.ts";
import { type Archive, refuseDamage } from "./archive.ts";
import {
  type NumberFormat,
  numberText,
  type Percentages,
} from "./number_formats.ts";

/** What the cells of every sheet refer to. */
export interface Shared {
  readonly strings: readonly string[];
  /** By style. */
  readonly formats: readonly NumberFormat[];
  readonly isFrom1904: boolean;
}

/** What a worksheet holds. */
export interface Cells {
  /** Those that are not empty. */
  readonly rows: readonly TableRow[];
  /** Whether a cell that is a true number, and not text, has a decimal point. */
  readonly hasFractions: boolean;
}

/** A date, a time or a padded number, which waits for the formatting library. */
interface UnformattedCell {
  readonly line: number;
  readonly column: number;
  readonly saved: string;
  readonly format: NumberFormat;
}

/** The strings that cells name by number, each in an `<si>`. */
export async function readStrings(
  archive: Archive,
  path: string,
): Promise<string[]> {
  const strings: string[] = [];
  const cellText = new CellText();
  await archive.read(path, {
    open: (element) => cellText.open(element),
    text: cellText.add,
    close(element) {
      cellText.close(element);
      if (element === "si") strings.push(cellText.take("inlineStr"));
    },
  });
  return strings;
}

/** A formula counts as its saved value. */
export async function readCells(
  archive: Archive,
  path: string,
  { strings, formats, isFrom1904 }: Shared,
  percentages: Percentages,
): Promise<Cells> {
  const grid = new Grid();
  const cellText = new CellText();
  const unformatted: UnformattedCell[] = [];
  const merges: string[] = [];
  let [line, column] = [0, 0];
  let hasFractions = false;
  let cell: Record<string, string | undefined> = {};

  const endCell = (): void => {
    const { t: type = "n", s: style = "0" } = cell;
    const saved = cellText.take(type);
    // An empty cell is never stored, so it costs nothing however far out it is.
    if (saved.trim() === "") return;
    const format = formats[Number(style)];
    const needsLibrary = (type === "n" || type === "d") &&
      (format?.kind === "date" || format?.kind === "padded");
    if (needsLibrary) unformatted.push({ line, column, saved, format });
    const value = type === "n" ? Number(saved) : NaN;
    if (!Number.isFinite(value)) {
      return grid.put(line, column, textOf(saved, type, strings));
    }
    const exact = numberText(value, format, "exact");
    if (format?.kind !== "date") hasFractions ||= exact.includes(".");
    if (format?.kind === "percent" || format?.kind === "padded") {
      grid.put(line, column, numberText(value, format, percentages), exact);
    } else grid.put(line, column, exact);
  };
  await archive.read(path, {
    open(element, attributes) {
      cellText.open(element);
      if (element === "row") {
        [line, column] = [Number(attributes().r ?? line + 1), -1];
      } else if (element === "mergeCell") merges.push(attributes().ref ?? "");
      else if (element === "c") {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
      }
    },
    text: cellText.add,
    close(element) {
      cellText.close(element);
      if (element === "c") endCell();
    },
  });

  if (unformatted.length > 0) await formatAll(unformatted, grid, isFrom1904);
  for (const range of merges) grid.merge(range);
  return { rows: grid.rows(), hasFractions };
}

/** The library takes 50 ms to load, which only a sheet with such cells should pay. */
async function formatAll(
  cells: readonly UnformattedCell[],
  grid: Grid,
  isFrom1904: boolean,
): Promise<void> {
  const { Display } = await import("./display.ts");
  const display = new Display(isFrom1904);
  for (const { line, column, saved, format } of cells) {
    const shown = display.textOf(saved, format);
    if (shown !== undefined) grid.put(line, column, shown);
  }
}

/**
 * For a cell that is no number. The type s is a shared string, and b a truth value.
 * The others, such as inlineStr and d for a date in ISO's form, are saved as text.
 */
function textOf(
  saved: string,
  type: string,
  strings: readonly string[],
): string {
  if (type === "s") return strings[Number(saved)] ?? refuseDamage();
  return type === "b" ? String(/1|true/.test(saved)) : saved;
}

/** From 0, for a reference such as AB12. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference[at] >= "A"; at++) {
    // The low five bits of a letter are its place in the alphabet: 2 for B or b.
    column = 26 * column + (reference.charCodeAt(at) & 31);
  }
  return column > 0 ? column - 1 : refuseDamage();
}

/** Gathers what a cell holds: a value in `<v>`, or a string in pieces, each in `<t>`. */
class CellText {
  #value: string = "";
  #string: string = "";
  #element: string = "";
  /** `<rPh>` holds a guide to pronunciation, which is no part of the string. */
  #isInGuide: boolean = false;

  open(element: string): void {
    if (element === "rPh") this.#isInGuide = true;
    this.#element = element;
  }

  close(element: string): void {
    if (element === "rPh") this.#isInGuide = false;
    this.#element = "";
  }

  readonly add: (text: string) => void = (text) => {
    if (this.#element === "v") this.#value += text;
    else if (this.#element === "t" && !this.#isInGuide) this.#string += text;
  };

  /** Some writers give both a value and a string. The cell's type says which counts. */
  take(type: string): string {
    const text = type === "inlineStr"
      ? this.#string || this.#value
      : this.#value || this.#string;
    this.#value = this.#string = "";
    if (!text.includes("_x") && !text.includes("\r")) return text;
    // The format writes a control character as `_x000D_`. One line break may be
    // saved as that, as CR LF, or as the one and then the other.
    return text.replace(
      /_x([\dA-F]{4})_/gi,
      (_, code) => String.fromCharCode(parseInt(code, 16)),
    ).replace(/\r?\r\n|\r/g, "\n");
  }
}

/** The filled cells by row, within the limits. */
class Grid {
  readonly #lines: Map<number, string[]> = new Map();
  /** By line, as in `TableRow`. */
  readonly #exact: Map<number, string[]> = new Map();
  #width: number = 0;
  #cells: number = 0;

  put(line: number, column: number, text: string, exact?: string): void {
    if (text.trim() === "") return;
    const cells = this.#lines.get(line) ?? [];
    this.#count(Math.max(0, column + 1 - cells.length));
    if (column >= LIMITS.tableColumns) throw tooWide(line);
    while (cells.length < column) cells.push("");
    cells[column] = text;
    this.#lines.set(line, cells);
    this.#width = Math.max(this.#width, column + 1);
    if (exact === undefined) return;
    const numbers = this.#exact.get(line) ?? [];
    numbers[column] = exact;
    this.#exact.set(line, numbers);
  }

  /** A cell that is merged downward, such as a class, holds for each of its rows. */
  merge(range: string): void {
    const [from, to = from] = range.split(":");
    const [top, bottom] = [from, to].map((corner) =>
      Number(corner.replace(/\D+/, ""))
    );
    const column = columnOf(from);
    const text = this.#lines.get(top)?.[column];
    const exact = this.#exact.get(top)?.[column];
    if (!text) return;
    this.#count(Math.max(0, bottom - top));
    for (let line = top + 1; line <= bottom; line++) {
      if (this.#lines.has(line)) this.put(line, column, text, exact);
    }
  }

  rows(): TableRow[] {
    const rows: TableRow[] = [];
    for (const [line, cells] of this.#lines) {
      addRow(rows, cells, line, this.#width);
    }
    return rows.sort((a, b) => a.line - b.line).map((row) => {
      const exact = this.#exact.get(row.line);
      return exact ? { ...row, exact } : row;
    });
  }

  /** Counts more cells toward the limit, and refuses a sheet that passes it. */
  #count(cells: number): void {
    if ((this.#cells += cells) <= LIMITS.workbookCells) return;
    throw unexpected(
      `a sheet that spans more than the limit of ${
        grouped(LIMITS.workbookCells)
      } cells`,
      "no stray cell far from the table, or the sheet saved as CSV",
    );
  }
}
