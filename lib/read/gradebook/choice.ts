/** The columns that a user asks for, by heading or by place. */
import { splitList } from "../../lists.ts";
import { placeIn } from "../table/places.ts";
import type { Header } from "./header.ts";
import { CONTEST_HEADINGS } from "./headings.ts";

/** Headings, or places such as `#3`: an array, or as typed, with commas between. */
export type Headings = string | readonly string[];

/** The user's choice of columns. */
export interface ColumnChoice {
  readonly name?: Headings;
  readonly subjects?: Headings;
  readonly within?: Headings;
  readonly across?: Headings;
}

/** The items of a list. A heading that holds a comma needs no quotes if it is the whole list. */
export function itemsOf(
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
export function headingsOf(header: Header, list?: Headings): string[] {
  return itemsOf(header, list).filter((item) =>
    placeIn(item) === undefined || header.has(item)
  );
}

/** For each subject that goes by a heading, the forms which that heading may take. */
export function subjectHeadings(
  header: Header,
  { subjects }: ColumnChoice,
): readonly (readonly string[])[] {
  if (subjects === undefined) return CONTEST_HEADINGS;
  return headingsOf(header, subjects).map((heading) => [heading]);
}

/** Whether some columns were chosen, and every one of them by its place. */
export function isByPlaceOnly(header: Header, choice: ColumnChoice): boolean {
  const { name, subjects, within, across } = choice;
  const lists = [name, subjects, within, across];
  return lists.some((list) => list !== undefined) &&
    lists.every((list) => headingsOf(header, list).length === 0);
}
