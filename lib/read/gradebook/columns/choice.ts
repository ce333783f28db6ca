/**
 * The columns that a user asks for. Each option is a list of items, and an item
 * is a heading or a place: `Art,#3` is the column headed Art, and the third one.
 */
import { splitList } from "../../../lists.ts";
import { placeIn } from "../../table/places.ts";
import type { Header } from "../header/header.ts";
import { CONTEST_HEADINGS } from "../header/headings.ts";

/** Headings, or places such as `#3`: an array, or as typed, with commas between. */
export type Headings = string | readonly string[];

/** The user's choice of columns. */
export interface ColumnChoice {
  /** The columns whose cells are joined to make a student's name. */
  readonly name?: Headings;
  /** The columns of marks. */
  readonly subjects?: Headings;
  /** The columns that give the class, which partners must share. */
  readonly within?: Headings;
  /** The columns that give the side, which partners must not share. */
  readonly across?: Headings;
}

/** The items of a list. A heading that holds a comma needs no quotes if it is the whole list. */
export function chosenItems(
  header: Header,
  list: Headings = [],
): readonly string[] {
  if (typeof list !== "string") return list;
  const parts = splitList(list);
  const isOneHeading = header.has(list) &&
    (parts.length === 1 || !parts.every((part) => header.has(part)));
  return isOneHeading ? [list] : parts;
}

/** The items that are headings. `#3` is one only where a column is headed so. */
export function chosenHeadings(header: Header, list?: Headings): string[] {
  return chosenItems(header, list).filter((item) =>
    placeIn(item) === undefined || header.has(item)
  );
}

/**
 * The headings to look for, as a list of alternatives for each subject. A default
 * subject has two, such as "math" and "数学". One chosen by place is left out.
 */
export function subjectHeadings(
  header: Header,
  { subjects }: ColumnChoice,
): readonly (readonly string[])[] {
  if (subjects === undefined) return CONTEST_HEADINGS;
  return chosenHeadings(header, subjects).map((heading) => [heading]);
}

/** Whether some columns were chosen, and every one of them by its place. */
export function isByPlaceOnly(header: Header, choice: ColumnChoice): boolean {
  const { name, subjects, within, across } = choice;
  const lists = [name, subjects, within, across];
  return lists.some((list) => list !== undefined) &&
    lists.every((list) => chosenHeadings(header, list).length === 0);
}
