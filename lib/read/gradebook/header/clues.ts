/**
 * Tries a row as a gradebook's header, and notes the clues that it shows. Given
 * `--subjects Art,Music`:
 *
 *     Year 7 spring term            no clue
 *     Name   Art   Music            it has the subjects, has a name, and is wide
 *     ada    70    65               it is only wide
 *
 * With no `--subjects`, the headings sought are Chinese, Math and English.
 */
import type { TableRow } from "../../table/table.ts";
import {
  chosenHeadings,
  type ColumnChoice,
  subjectHeadings,
} from "../columns/choice.ts";
import type { Header } from "./header.ts";
import { usualNameColumns } from "./headings.ts";
import { recursOften } from "./recurring.ts";
import { headerAt } from "./two_row_header.ts";

/** A row, or two, tried as the header. */
export interface Candidate {
  readonly header: Header;
  /** Whether it has a heading for every subject. */
  readonly hasSubjects: boolean;
  /** The columns that have the chosen headings for the name, or else a usual one. */
  readonly nameColumns: readonly number[];
  /** Whether it fills more than half as many cells as the fullest row does. */
  readonly isWide: boolean;
  /** Whether it fills at least as many cells as any row does. */
  readonly isFullest: boolean;
}

/** A candidate for each row of the `sample`, from the top. O(its cells) for each. */
export function* candidatesIn(
  sample: readonly TableRow[],
  choice: ColumnChoice,
): Generator<Candidate> {
  const mostFilled = Math.max(...sample.map(({ cells }) => countFilled(cells)));
  // A header may span two rows. The name's columns help to tell whether it does,
  // so a student's role must not count as one.
  const likelyNameColumns = (header: Header): number[] =>
    nameColumnsOf(header, choice).filter((column) =>
      !recursOften(header, column, sample)
    );
  for (const index of sample.keys()) {
    const header = headerAt(sample, index, likelyNameColumns);
    const filled = countFilled(header.headings);
    yield {
      header,
      hasSubjects: hasEverySubject(header, choice),
      nameColumns: nameColumnsOf(header, choice),
      isWide: 2 * filled > mostFilled,
      isFullest: filled >= mostFilled,
    };
  }
}

function hasEverySubject(header: Header, choice: ColumnChoice): boolean {
  // A subject may go by several headings, such as Math and 数学.
  const subjects = subjectHeadings(header, choice);
  return subjects.length > 0 &&
    subjects.every((forms) => forms.some((form) => header.has(form)));
}

function nameColumnsOf(header: Header, { name }: ColumnChoice): number[] {
  const headings = chosenHeadings(header, name);
  if (headings.length === 0) return usualNameColumns(header.headings);
  return headings.flatMap((heading) => header.matches(heading));
}

function countFilled(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}
