/**
 * Finds a gradebook's header among its first rows, where titles may stand above
 * it. Each row is tried for three clues (clues.ts): it has the subjects'
 * headings, it has a heading for the name, and it is wide, which means well
 * filled. A student's row may show either of the first two by chance, as
 * `ada,student,70` seems to have the heading "student" (chance_clues.ts).
 *
 * The header is the first row that:
 *
 * 1. shows all three clues, unless the first two are both by chance; or else
 * 2. has the subjects' headings, and not by chance; or else
 * 3. is wide and has a heading for the name, not by chance, and in a column that
 *    may hold the name; or else
 * 4. is wide.
 *
 * The row that rule 4 gives may hold marks, and so be a student's. The header may
 * then be a narrow one above it (narrow_header.ts). If the user has chosen columns
 * only by their places, as `#2`, there may be no header at all (no_header.ts).
 */
import { placeIn } from "../../table/places.ts";
import type { TableRow } from "../../table/table.ts";
import type { AbsenceCodes } from "../absence_codes.ts";
import {
  chosenItems,
  type ColumnChoice,
  isByPlaceOnly,
} from "../columns/choice.ts";
import {
  hasBothByChance,
  hasSubjectsByChance,
  trueNameColumns,
} from "./chance_clues.ts";
import { type Candidate, candidatesIn } from "./clues.ts";
import type { Header } from "./header.ts";
import { narrowHeaderAbove } from "./narrow_header.ts";
import { narrowOrLackingHeader } from "./no_header.ts";

/** `sample` is the table's first rows, and must have a filled cell. O(its cells) for each row. */
export function findHeader(
  sample: readonly TableRow[],
  choice: ColumnChoice,
  codes: AbsenceCodes,
): Header {
  // Rule 1. Most files meet it at their first row, so the rest need not be tried.
  const candidates: Candidate[] = [];
  for (const one of candidatesIn(sample, choice)) {
    const hasAll = one.hasSubjects && one.nameColumns.length > 0 && one.isWide;
    if (hasAll && !hasBothByChance(one, candidates, sample, choice)) {
      return one.header;
    }
    candidates.push(one);
  }

  // Rule 2.
  const withSubjects = candidates.find((one) =>
    one.hasSubjects && !hasSubjectsByChance(one, candidates, choice)
  );
  if (withSubjects) return withSubjects.header;

  // Rule 3.
  const wide = candidates.filter(({ isWide }) => isWide);
  const withName = wide.find((one) =>
    trueNameColumns(one, sample).some((column) =>
      mayHoldName(one.header, column, choice)
    )
  );
  if (withName) return withName.header;

  // Rule 4.
  const firstWide = wide[0].header;
  return replacementFor(firstWide, sample, choice, codes) ?? firstWide;
}

/** Any column may, unless the user chose the name's, by a heading or as `#2`. */
function mayHoldName(
  header: Header,
  column: number,
  { name }: ColumnChoice,
): boolean {
  // `--name "Surname,#2"` has two items, and each means some of the columns.
  const chosen = chosenItems(header, name).flatMap((item) =>
    header.meantBy(item)
  );
  return chosen.length === 0 || chosen.includes(column);
}

/**
 * A narrow header, or a placeholder for none, if the first `wide` row turns out to
 * be a student's. Undefined if that row is the header.
 */
function replacementFor(
  wide: Header,
  sample: readonly TableRow[],
  choice: ColumnChoice,
  codes: AbsenceCodes,
): Header | undefined {
  // If the wide header has two rows, this is the lower.
  const wideIndex = sample.findLastIndex(({ line }) =>
    line < wide.firstStudentLine
  );
  const subjectPlaces = chosenItems(wide, choice.subjects).flatMap((item) =>
    placeIn(item) ?? []
  );
  return isByPlaceOnly(wide, choice)
    ? narrowOrLackingHeader(sample, wideIndex, subjectPlaces, codes)
    : narrowHeaderAbove(sample, wideIndex, subjectPlaces);
}
