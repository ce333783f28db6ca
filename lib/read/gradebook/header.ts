/**
 * A gradebook's headings, and how a word that the user types finds its column.
 *
 * A column goes by its heading, by shorter forms of it, and by its place. So "lab"
 * and "#2" both find a second column that is headed "Quiz: Lab (Real)".
 *
 * A header of two rows still has one heading for each column. That is the upper
 * cell, unless it spans several columns. Then it is the lower cell, or both cells
 * if the lower one is repeated or is a number:
 *
 *     upper     Name  Term 1             Term 2
 *     lower           Art         Music  Art         Drama
 *     heading   Name  Term 1 Art  Music  Term 2 Art  Drama
 */
import { fold, splitList, typed } from "../../typed_text.ts";
import { kindOf } from "../numbers.ts";
import { placeIn, placeOf } from "../table/places.ts";
import type { TableRow } from "../table/table.ts";
import {
  idColumns,
  nameColumns,
  shortForms,
  weeksStart,
  withoutPrefix,
} from "./words.ts";

/** Headings, or places such as `#3`: an array, or as typed, with commas between. */
export type Headings = string | readonly string[];

/** Any row may be tried as the header, and its cells may hold whole essays. */
const LONGEST_HEADING = 4096;

export class Header {
  /** Where the header starts. Undefined if the file has none, so that places serve as headings. */
  readonly line: number | undefined;
  /** No student is above this line. */
  readonly firstStudentLine: number;
  /** How many cells were written, counting any empty ones at the end. */
  readonly width: number;
  /** One for each column up to the last that has one. Some may be blank or alike. */
  readonly headings: readonly string[];
  /** The first column that an earlier run added to a sheet, or Infinity. */
  readonly weeksStart: number;
  /** Each column's heading, and then any other words that stand over it. */
  readonly #words: readonly (readonly string[])[];
  /** The columns that go by each folded word, from the fullest form to the shortest. */
  readonly #columnsByForm: Map<string, number[]>[] = [];

  /** The header that one row makes, or two. */
  static of(upper: TableRow, lower?: TableRow): Header {
    const width = Math.max(upper.width, lower?.width ?? 0);
    const firstStudentLine = (lower ?? upper).line + 1;
    const words = wordsOver(upper.cells, lower?.cells ?? []);
    return new Header(words, width, upper.line, firstStudentLine);
  }

  /** For a file with no header, whose rows are as wide as this `student`. */
  static lacking(student: TableRow, firstStudentLine: number): Header {
    const words = student.cells.map((_, column) => [placeOf(column)]);
    return new Header(words, student.width, undefined, firstStudentLine);
  }

  private constructor(
    words: readonly (readonly string[])[],
    width: number,
    line: number | undefined,
    firstStudentLine: number,
  ) {
    this.line = line;
    this.firstStudentLine = firstStudentLine;
    this.width = width;
    this.#words = words;
    this.headings = words.map(([heading]) => heading);
    this.weeksStart = weeksStart(this.headings);
    for (const [column, own] of words.entries()) {
      if (own[0] === "") continue;
      const [heading, ...parts] = own.map(fold);
      const short = [heading, ...parts].flatMap(shortForms);
      const unprefixed = [heading, ...parts, ...short].map(withoutPrefix);
      [[heading], parts, short, unprefixed].forEach((forms, fullness) => {
        const byForm = this.#columnsByForm[fullness] ??= new Map();
        for (const form of new Set(forms)) {
          const columns = byForm.get(form) ?? [];
          columns.push(column);
          byForm.set(form, columns);
        }
      });
    }
  }

  /** The columns that go by this heading. Only the fullest form that fits counts. */
  matches(heading: string): readonly number[] {
    const form = fold(heading);
    return this.#columnsByForm.find((byForm) => byForm.has(form))?.get(form) ??
      [];
  }

  has(heading: string): boolean {
    return this.matches(heading).length > 0;
  }

  /**
   * As `matches`, but the item may also be a place, and the teacher's own "Group"
   * wins over a "group" that an earlier run added.
   */
  meantBy(item: string): readonly number[] {
    const columns = this.matches(item);
    if (columns.length === 0) {
      const place = placeIn(item);
      return place !== undefined && place < this.width ? [place] : [];
    }
    const own = columns.filter((column) => column < this.weeksStart);
    return own.length > 0 ? own : columns;
  }

  /** The items of a list. A heading that holds a comma needs no quotes if it is the whole list. */
  itemsOf(list: Headings): readonly string[] {
    if (typeof list !== "string") return list;
    const parts = splitList(list);
    const isOneHeading = this.has(list) &&
      (parts.length === 1 || !parts.every((part) => this.has(part)));
    return isOneHeading ? [list] : parts;
  }

  /** The heading by which the item would still find its column, in a header of one row. */
  headingFor(item: string, column: number): string {
    const words = this.#words[column] ?? [""];
    return words.find((word) => fold(word) === fold(item)) ?? words[0];
  }

  /** What messages and results call a column: its heading if that tells it apart, else its place. */
  labelOf(column: number): string {
    const heading = this.headings[column] ?? "";
    const meant = typed(heading) === "" ? [] : this.meantBy(heading);
    const isOwn = meant.length === 1 && meant[0] === column;
    return isOwn ? heading : placeOf(column);
  }
}

/** The cells that stand in the row more than once, folded. Blanks do not count. */
export function repeatsIn(cells: readonly string[]): Set<string> {
  const sorted = cells.filter(Boolean).map(fold).sort();
  return new Set(sorted.filter((cell, at) => cell === sorted[at - 1]));
}

/** Each column's heading and, under two rows, the upper cell, the lower, and both. */
function wordsOver(
  top: readonly string[],
  bottom: readonly string[],
): string[][] {
  const [upper, lower] = [top, bottom].map((cells) =>
    cells.map((cell) => cell.slice(0, LONGEST_HEADING))
  );
  const repeated = repeatsIn(lower);
  const headsNames = (cell: string): boolean =>
    nameColumns([cell]).length + idColumns([cell]).length > 0;
  const words: string[][] = [];
  // A blank in the upper row belongs to the heading on its left, as if merged.
  let spanning = "";
  for (let at = 0; at < Math.max(upper.length, lower.length); at++) {
    const [above = "", below = ""] = [upper[at], lower[at]];
    spanning = above || spanning;
    if (below === "") {
      words.push([above]);
      continue;
    }
    const spansSeveral = above === "" || (!upper[at + 1] && !!lower[at + 1]) ||
      above === upper[at + 1] || above === upper[at - 1];
    // "Year 7" over "Name" is a title, and "Student" over "Name" is not.
    const isTitle = headsNames(below) && !headsNames(above);
    const both = `${spanning} ${below}`.trim();
    const needsBoth = repeated.has(fold(below)) || kindOf(below) === "number";
    const own = needsBoth ? both : below;
    words.push([spansSeveral || isTitle ? own : above, spanning, below, both]);
  }
  return words;
}
