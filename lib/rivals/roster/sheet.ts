/** A gradebook as it was written, for results that hand it back. */

import { formatUnits } from "./decimal.ts";
import type { Roster } from "./roster.ts";

/** A student's row in the gradebook. */
export interface SheetRow {
  readonly cells: readonly string[];
  readonly line: number;
  /** Their number in the roster as it was read, or the reason why they were left out. */
  readonly outcome: number | string;
}

/** A gradebook's headings, and its students in its own order. */
export interface Sheet {
  readonly headings: readonly string[];
  readonly rows: readonly SheetRow[];
}

/**
 * A sheet for a roster that came in the contest's format, which has no header:
 * a count, and then a name and marks on each line.
 */
export function sheetOf(
  { names, marks, size, places }: Roster,
  subjects: readonly string[],
): Sheet {
  const rows = Array.from({ length: size }, (_, student) => {
    const ownMarks = marks.subarray(
      student * subjects.length,
      (student + 1) * subjects.length,
    );
    return {
      outcome: student,
      // Lines count from 1, and the first holds the number of students.
      line: student + 2,
      cells: [
        names.text(student),
        ...Array.from(ownMarks, (units) => formatUnits(units, places)),
      ],
    };
  });
  return { headings: ["name", ...subjects], rows };
}
