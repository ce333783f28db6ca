/**
 * A gradebook's header, and how a word that the user types finds its column.
 *
 * Each column has one heading and several aliases, so "lab" finds the column
 * headed "Quiz: Lab (Real)". A header of two rows still has one heading a column.
 * Under an upper cell that spans several columns, it is the lower cell, or both
 * cells if the lower one is repeated or is a number:
 *
 *     upper     Name  Term 1             Term 2
 *     lower           Art         Music  Art         Drama
 *     heading   Name  Term 1 Art  Music  Term 2 Art  Drama
 */
import { fold, typed } from "../../../fold.ts";
import { isNumeric } from "../../table/cell_kinds.ts";
import { placeIn, placeOf } from "../../table/places.ts";
import type { TableRow } from "../../table/table.ts";
import { shortForms, withoutPrefix } from "./headings.ts";
import { addedColumns } from "../weeks.ts";

/** Any row may be tried as the header, and its cells may hold whole essays. */
const LONGEST_HEADING = 4096;

/** The folded words that a column goes by. */
interface Aliases {
  readonly heading: readonly string[];
  /** In a header of two rows: the upper heading, the lower, and both. */
  readonly parts: readonly string[];
  /** Any of those without what a platform appends: "lab" for "Lab (1501)". */
  readonly short: readonly string[];
  /** The short ones without Moodle's prefix: "lab" for "Quiz: Lab (Real)". */
  readonly bare: readonly string[];
}

const SUREST_FIRST = ["heading", "parts", "short", "bare"] as const;

/** The headings over a table's columns. */
export class Header {
  /** Whether the file has no header, so that `line` is that of its first marks. */
  readonly isLacking: boolean;
  readonly line: number;
  /** Students start on the line after. */
  readonly lastLine: number;
  /** How many cells were written, counting any empty ones at the end. */
  readonly width: number;
  /** One for each column up to the last that has one. Some may be blank or alike. */
  readonly headings: readonly string[];
  readonly #aliases: readonly Aliases[];
  #added?: ReadonlySet<number>;

  /**
   * For a file with no header, given its first row of marks, and the line of its
   * first student, who may have none. Places serve as headings.
   */
  static lacking({ cells, width, line }: TableRow, firstLine: number): Header {
    const places = Array.from(cells.keys(), placeOf);
    return new Header({ cells: places, width, line }, undefined, firstLine);
  }

  /**
   * An empty cell of `top` belongs to the heading on its left, as if merged. Only
   * `lacking` gives a `firstLine`. O(cells).
   */
  constructor(
    top: TableRow,
    bottom?: TableRow,
    firstLine?: number,
  ) {
    const [upper, lower] = [top.cells, bottom?.cells ?? []].map((cells) =>
      cells.map((cell) => cell.slice(0, LONGEST_HEADING))
    );
    const repeated = repeatsIn(lower);
    const headings: string[] = [];
    const aliases: Aliases[] = [];
    let spanning = "";
    for (let at = 0; at < Math.max(upper.length, lower.length); at++) {
      spanning = upper[at] || spanning;
      let heading = upper[at] ?? "";
      let parts: string[] = [];
      if (lower[at]) {
        const both = `${spanning} ${lower[at]}`.trim();
        const needsBoth = repeated.has(fold(lower[at])) || isNumeric(lower[at]);
        if (spansSeveral(upper, lower, at)) {
          heading = needsBoth ? both : lower[at];
        }
        parts = [both, lower[at], spanning];
      }
      headings.push(heading);
      aliases.push(aliasesOf(heading, parts));
    }
    this.headings = headings;
    this.#aliases = aliases;
    this.line = top.line;
    this.isLacking = firstLine !== undefined;
    this.lastLine = firstLine === undefined
      ? (bottom ?? top).line
      : firstLine - 1;
    this.width = Math.max(top.width, bottom?.width ?? 0);
  }

  /** The columns that earlier runs of rivals added to the gradebook: see `../weeks.ts`. */
  get added(): ReadonlySet<number> {
    return this.#added ??= addedColumns(this.headings);
  }

  /** The columns that have this alias. Only the surest kind of alias that fits counts. O(columns). */
  matches(heading: string): number[] {
    const wanted = fold(heading);
    for (const kind of SUREST_FIRST) {
      const columns = [...this.#aliases.keys()].filter((column) =>
        this.#aliases[column][kind].includes(wanted)
      );
      if (columns.length > 0) return columns;
    }
    return [];
  }

  /** Whether any column goes by this heading. O(columns). */
  has(heading: string): boolean {
    return this.matches(heading).length > 0;
  }

  /**
   * As `matches`, but the word may also be a place such as `#3`, and the teacher's
   * own "Group" wins over a "group" that an earlier run added. O(columns).
   */
  meantBy(word: string): number[] {
    const columns = this.matches(word);
    if (columns.length === 0) {
      const place = placeIn(word);
      return place !== undefined && place < this.width ? [place] : [];
    }
    const original = columns.filter((column) => !this.added.has(column));
    return original.length > 0 ? original : columns;
  }

  /** What messages and results call a column: its heading if that tells it apart, else its place. O(columns). */
  labelOf(column: number): string {
    const heading = this.headings[column] ?? "";
    if (typed(heading) === "") return placeOf(column);
    const meant = this.meantBy(heading);
    return meant.length === 1 && meant[0] === column
      ? heading
      : placeOf(column);
  }
}

/** The cells that stand in the row more than once, folded. Blanks do not count. */
export function repeatsIn(cells: readonly string[]): Set<string> {
  const sorted = cells.filter(Boolean).map(fold).sort();
  return new Set(sorted.filter((cell, at) => cell === sorted[at - 1]));
}

/** Whether the upper heading at this column covers a neighbour too, merged or repeated. */
function spansSeveral(
  upper: readonly string[],
  lower: readonly string[],
  at: number,
): boolean {
  const continuesMerge = !upper[at];
  const startsMerge = !upper[at + 1] && Boolean(lower[at + 1]);
  const isRepeated = upper[at] === upper[at + 1] || upper[at] === upper[at - 1];
  return continuesMerge || startsMerge || isRepeated;
}

function aliasesOf(heading: string, parts: readonly string[]): Aliases {
  const folded = [heading, ...parts].map(fold);
  const short = folded.flatMap(shortForms);
  return {
    heading: folded.slice(0, 1),
    parts: folded.slice(1),
    short,
    bare: short.map(withoutPrefix),
  };
}
