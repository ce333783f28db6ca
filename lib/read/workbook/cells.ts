/** The cells of a worksheet as text. An empty one costs nothing, however far out. */

import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../wording.ts";
import { addRow, type TableRow } from "../table/table.ts";
import { type Archive, refuseDamage } from "./archive.ts";
import type { NumberFormat } from "./number_formats.ts";

/** What the cells of every sheet refer to. */
export interface Lookups {
  readonly strings: readonly string[];
  readonly formats: readonly NumberFormat[];
}

/** Gathers a value, or a string's runs without their phonetic guides. */
class Content {
  #text: string = "";
  #isWanted: boolean = false;
  #isInGuide: boolean = false;

  enter(element: string, isOpening: boolean): void {
    if (element === "rPh") this.#isInGuide = isOpening;
    this.#isWanted = isOpening && !this.#isInGuide &&
      (element === "t" || element === "v");
  }

  readonly add: (text: string) => void = (text) => {
    if (this.#isWanted) this.#text += text;
  };

  /** The format writes a control character as `_x000D_`. */
  take(): string {
    const text = this.#text;
    this.#text = "";
    return !text.includes("_x")
      ? text
      : text.replace(/_x([\dA-F]{4})_/gi, (_, code) =>
        String.fromCharCode(parseInt(code, 16)));
  }
}

/** The strings that cells name by number. O(the part). */
export async function readStrings(
  archive: Archive,
  path: string,
): Promise<string[]> {
  const strings: string[] = [];
  const content = new Content();
  await archive.read(path, {
    open: (element) => content.enter(element, true),
    text: content.add,
    close(element) {
      content.enter(element, false);
      if (element === "si") strings.push(content.take());
    },
  });
  return strings;
}

/** The rows that are not empty. A formula counts as its saved value. O(the part and the cells). */
export async function readCells(
  archive: Archive,
  path: string,
  lookups: Lookups,
): Promise<TableRow[]> {
  const grid = new Grid();
  const content = new Content();
  let [line, column] = [0, 0];
  let cell: Record<string, string | undefined> = {};
  await archive.read(path, {
    open(element, attributes) {
      content.enter(element, true);
      if (element === "row") {
        [line, column] = [Number(attributes().r ?? line + 1), -1];
      } else if (element === "mergeCell") grid.merge(attributes().ref ?? "");
      else if (element === "c") {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
      }
    },
    text: content.add,
    close(element) {
      content.enter(element, false);
      if (element === "c") {
        grid.put(line, column, shown(content.take(), cell, lookups));
      }
    },
  });
  return grid.rows();
}

function shown(
  saved: string,
  { t: type = "n", s: style = "0" }: Record<string, string | undefined>,
  { strings, formats }: Lookups,
): string {
  if (saved.trim() === "") return "";
  if (type === "s") return strings[Number(saved)] ?? refuseDamage();
  if (type === "b") return String(/1|true/.test(saved));
  const isNumber = type === "n" && Number.isFinite(Number(saved));
  return isNumber ? (formats[Number(style)] ?? String)(Number(saved)) : saved;
}

/** From 0, for a reference such as AB12. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference[at] >= "A"; at++) {
    column = 26 * column + (reference.charCodeAt(at) & 31);
  }
  return column > 0 ? column - 1 : refuseDamage();
}

class Grid {
  readonly #lines: Map<number, string[]> = new Map();
  #width: number = 0;
  #cells: number = 0;

  put(line: number, column: number, text: string): void {
    if (text === "") return;
    const cells = this.#lines.get(line) ?? [];
    this.#spend(Math.max(0, column + 1 - cells.length));
    while (cells.length < column) cells.push("");
    cells[column] = text;
    this.#lines.set(line, cells);
    this.#width = Math.max(this.#width, column + 1);
  }

  /** A cell that is merged downward, such as a class, holds for each of its rows. */
  merge(range: string): void {
    const [from, to = from] = range.split(":");
    const [top, bottom] = [from, to].map((corner) =>
      Number(corner.replace(/\D+/, ""))
    );
    const text = this.#lines.get(top)?.[columnOf(from)];
    if (!text) return;
    this.#spend(Math.max(0, bottom - top));
    for (let line = top + 1; line <= bottom; line++) {
      if (this.#lines.has(line)) this.put(line, columnOf(from), text);
    }
  }

  rows(): TableRow[] {
    const rows: TableRow[] = [];
    for (const [line, cells] of this.#lines) {
      addRow(rows, cells, line, this.#width);
    }
    return rows.sort((a, b) => a.line - b.line);
  }

  #spend(cells: number): void {
    if ((this.#cells += cells) <= LIMITS.workbookCells) return;
    throw unexpected(
      `a sheet that spans more than the limit of ${
        grouped(LIMITS.workbookCells)
      } cells`,
      "no stray cell far from the table, or the sheet saved as CSV",
    );
  }
}
