/** A gradebook's header, of one row or two, and how a heading finds its column. */
import { fold, typed } from "../../fold.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { listed, quote } from "../../wording.ts";
import { isNumeric } from "../table/decimal_mark.ts";
import type { TableRow } from "../table/table.ts";
import { shortForms, withoutPrefix } from "./headings.ts";
import { isAbsent, isPostingPolicy } from "./words.ts";

/** Any row may be tried as the header, and its cells may hold whole essays. */
const LONGEST_HEADING = 4096;

/** The headings over a table's columns. */
export class Header {
  readonly line: number;
  /** Students start on the line after. */
  readonly lastLine: number;
  readonly width: number;
  /** One heading a column, as messages and results give it. */
  readonly headings: readonly string[];
  /** By column: its heading, its other names, their short forms, and those without a prefix. */
  readonly #names: readonly (readonly string[][])[];

  /** An empty cell of `top` belongs to the heading on its left, as if merged. */
  constructor(top: TableRow, bottom: TableRow = top) {
    const below = bottom === top ? [] : bottom.cells;
    const length = Math.max(top.cells.length, below.length);
    const repeated = repeatsIn(below);
    const others: string[][] = [];
    let group = "";
    this.headings = Array.from({ length }, (_, column) => {
      const [upper, lower] = [top.cells, below].map((cells) =>
        cells[column]?.slice(0, LONGEST_HEADING) ?? ""
      );
      group = upper || group;
      const both = `${group} ${lower}`.trim();
      others.push(lower === "" ? [] : [both, lower, group]);
      const spans = upper === "" ||
        (!top.cells[column + 1] && below[column + 1]) ||
        upper === top.cells[column + 1] || upper === top.cells[column - 1];
      if (lower === "" || !spans) return upper;
      return repeated.has(fold(lower)) || isNumeric(lower) ? both : lower;
    });
    this.#names = this.headings.map((heading, column) => {
      const [own, ...rest] = [heading, ...others[column]].map(fold);
      const short = [own, ...rest].flatMap(shortForms);
      return [[own], rest, short, short.map(withoutPrefix)];
    });
    this.line = top.line;
    this.lastLine = bottom.line;
    this.width = Math.max(top.width, bottom.width);
  }

  /** The columns that go by this heading exactly; failing that, by a shorter one. */
  matches(heading: string): number[] {
    const wanted = fold(heading);
    for (const kind of [0, 1, 2, 3]) {
      const columns = [...this.#names.keys()].filter((column) =>
        this.#names[column][kind].includes(wanted)
      );
      if (columns.length > 0) return columns;
    }
    return [];
  }

  /** The one column that goes by this heading, or a refusal. Of several with different headings, one may `suit`. */
  column(heading: string, suits?: (column: number) => boolean): number {
    const columns = this.matches(heading);
    if (columns.length === 1) return columns[0];
    const shown = columns.map((column) => this.headings[column]);
    if (new Set(shown.map(fold)).size === 1) {
      throw unexpected(
        `two columns headed ${quote(shown[0])}`,
        "one: change the other's heading",
        this.line,
      );
    }
    const suited = columns.filter((column) => suits?.(column));
    if (suited.length === 1) return suited[0];
    const choices = shown.length > 0 ? shown : this.headings.filter(Boolean);
    throw unexpected(
      `${shown.length > 0 ? "more than one" : "no"} column headed ${
        quote(heading)
      }`,
      `one of ${
        listed(
          choices.map((choice) =>
            `"${typed(choice).slice(0, LIMITS.nameBytes)}"`
          ),
          40,
        )
      }`,
      this.line,
    );
  }
}

/** The header that row `index` would make, with a row beside it if one belongs. */
export function headerAt(
  sample: readonly TableRow[],
  index: number,
  nameColumnsOf: (header: Header) => readonly number[],
): Header {
  const [above, row, below] = [-1, 0, 1].map((by) => sample[index + by]);
  const single = new Header(row);
  const names = nameColumnsOf(single);
  if (below && names.length > 0 && continuesHeader(row, below, names)) {
    const isOwnHeader = nameColumnsOf(new Header(below)).some((at) =>
      !names.includes(at)
    );
    if (!isOwnHeader) return new Header(row, below);
  }
  const needsGroups = above &&
    repeatsIn(row.cells.filter((cell) => names.length > 0 || !isNumeric(cell)))
        .size > 0 &&
    above.cells.filter(Boolean).length > 1 &&
    (names.length > 0 || nameColumnsOf(new Header(above)).length === 0);
  return needsGroups ? new Header(above, row) : single;
}

/** A second row has no name of its own, and words, or numbers under a merged cell. */
function continuesHeader(
  { cells: top }: TableRow,
  { cells }: TableRow,
  names: readonly number[],
): boolean {
  if (names.some((at) => cells[at] && cells[at] !== top[at])) return false;
  const own = cells.filter((cell, at) =>
    !isAbsent(cell) && !isPostingPolicy(cell) && cell !== top[at]
  );
  const isSpanned = cells.some((cell, at) =>
    at > names[0] && !top[at] && isNumeric(cell)
  );
  return own.length > 0 && (isSpanned || !own.some(isNumeric));
}

function repeatsIn(cells: readonly string[]): Set<string> {
  const sorted = cells.filter(Boolean).map(fold).sort();
  return new Set(sorted.filter((cell, at) => cell === sorted[at - 1]));
}
