/**
 * A gradebook's header, and how a word that the user types finds its column.
 *
 * Each column has one heading and several aliases, so "lab" finds the column
 * headed "Quiz: Lab (Real)". A header of two rows still has one heading a column.
 * It is the upper cell, unless that spans several columns or is a title above the
 * name. Then it is the lower cell, or both cells if the lower one is repeated or is
 * a number:
 *
 *     upper     Name  Term 1             Term 2
 *     lower           Art         Music  Art         Drama
 *     heading   Name  Term 1 Art  Music  Term 2 Art  Drama
 */
import { fold, typed } from "../../../fold.ts";
import { isNumeric } from "../../table/cell_kinds.ts";
import { placeIn, placeOf } from "../../table/places.ts";
import type { TableRow } from "../../table/table.ts";
import { hasKnownHeading, shortForms, withoutPrefix } from "./headings.ts";
import { addedColumns } from "../weeks.ts";
import { standsForMark } from "../words.ts";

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
  readonly unprefixed: readonly string[];
}

const SUREST_FIRST = ["heading", "parts", "short", "unprefixed"] as const;

/** A column's heading, and the other words that find it. */
interface Column {
  readonly heading: string;
  readonly aliases: Aliases;
}

/** Where a header is in its file. */
type Position = Pick<
  Header,
  "isLacking" | "line" | "firstStudentLine" | "width"
>;

/** The headings over a table's columns. */
export class Header {
  /** Whether the file has no header, so that places serve as headings. */
  readonly isLacking: boolean;
  /** Where the header starts or, if it is lacking, where the first marks are. */
  readonly line: number;
  /** No student is above this line. */
  readonly firstStudentLine: number;
  /** How many cells were written, counting any empty ones at the end. */
  readonly width: number;
  /** One for each column up to the last that has one. Some may be blank or alike. */
  readonly headings: readonly string[];
  readonly #aliases: readonly Aliases[];
  #added?: ReadonlySet<number>;

  /** The header that one row makes, or two. O(cells). */
  static of(top: TableRow, bottom?: TableRow): Header {
    return new Header(columnsUnder(top.cells, bottom?.cells), {
      isLacking: false,
      line: top.line,
      firstStudentLine: (bottom ?? top).line + 1,
      width: Math.max(top.width, bottom?.width ?? 0),
    });
  }

  /**
   * For a file with no header. `firstStudentLine` is above `firstMarks` if the
   * first students have no marks.
   */
  static lacking(firstMarks: TableRow, firstStudentLine: number): Header {
    const { cells, line, width } = firstMarks;
    const columns = columnsUnder(Array.from(cells.keys(), placeOf));
    const position = { isLacking: true, line, firstStudentLine, width };
    return new Header(columns, position);
  }

  private constructor(columns: readonly Column[], position: Position) {
    this.headings = columns.map(({ heading }) => heading);
    this.#aliases = columns.map(({ aliases }) => aliases);
    this.isLacking = position.isLacking;
    this.line = position.line;
    this.firstStudentLine = position.firstStudentLine;
    this.width = position.width;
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

/** An empty cell of the upper row belongs to the heading on its left, as if merged. */
function columnsUnder(
  top: readonly string[],
  bottom: readonly string[] = [],
): Column[] {
  const upper = top.map((cell) => cell.slice(0, LONGEST_HEADING));
  const lower = bottom.map((cell) => cell.slice(0, LONGEST_HEADING));
  const repeated = repeatsIn(lower);
  // A row with marks may be a student's, whose role is "student".
  const holdsMarks = lower.some(standsForMark);
  const columns: Column[] = [];
  let spanning = "";
  for (let at = 0; at < Math.max(upper.length, lower.length); at++) {
    spanning = upper[at] || spanning;
    let heading = upper[at] ?? "";
    let parts: string[] = [];
    if (lower[at]) {
      const both = `${spanning} ${lower[at]}`.trim();
      const needsBoth = repeated.has(fold(lower[at])) || isNumeric(lower[at]);
      const isUnderTitle = !holdsMarks && isTitleOver(heading, lower[at]);
      if (isUnderTitle || spansSeveral(upper, lower, at)) {
        heading = needsBoth ? both : lower[at];
      }
      parts = [both, lower[at], spanning];
    }
    columns.push({ heading, aliases: aliasesOf(heading, parts) });
  }
  return columns;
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

/** "Year 7" over "Name" is a title, and "Student" over "Name" is not. */
function isTitleOver(upper: string, lower: string): boolean {
  return hasKnownHeading([lower]) && !hasKnownHeading([upper]);
}

function aliasesOf(heading: string, parts: readonly string[]): Aliases {
  const folded = [heading, ...parts].map(fold);
  const short = folded.flatMap(shortForms);
  return {
    heading: folded.slice(0, 1),
    parts: folded.slice(1),
    short,
    unprefixed: short.map(withoutPrefix),
  };
}
