/** Goes between a list's columns and what a user types for them: a heading, or a place such as #3. */
import { fold, typed } from "../../../fold.ts";
import { unexpected } from "../../../input_error.ts";
import { listed, quote } from "../../../wording.ts";
import { placeIn, placeOf } from "../../table/places.ts";
import type { PairList } from "./list.ts";

/**
 * What a user can type for the column: its heading if no other has it, or else
 * its place, such as #3.
 */
export function headingOrPlace({ headings }: PairList, column: number): string {
  const heading = typed(headings[column] ?? "");
  const isUnique = heading !== "" &&
    columnsHeaded(headings, heading).length === 1;
  return isUnique ? heading : placeOf(column);
}

/** The column that a user's heading or place names. Refuses one that names none, or several. */
export function columnNamed(list: PairList, word: string): number {
  const { headings, above, width, line } = list;
  const headed = columnsHeaded(headings, word);
  if (headed.length === 1) return headed[0];
  const place = headed.length === 0 ? placeIn(word) : undefined;
  if (place !== undefined && place < width) return place;
  const places = `a place from ${placeOf(0)} to ${placeOf(width - 1)}`;
  if (place !== undefined) throw unexpected(quote(word), places, line);
  const known = headings.filter(Boolean).map(quote);
  throw unexpected(
    `${headed.length > 1 ? "more than one" : "no"} column headed ${
      quote(word)
    }`,
    known.length > 0 ? `one of ${listed(known)}, or ${places}` : places,
    above?.line,
  );
}

function columnsHeaded(headings: readonly string[], word: string): number[] {
  return [...headings.keys()].filter((at) => fold(headings[at]) === fold(word));
}
