/**
 * Takes the subjects when the user has chosen none.
 *
 * Class numbers and totals look just like marks, so only two cases are safe. One
 * is a header with Chinese, Math and English. The other is a table with a name,
 * and with exactly three other headings, each over marks. Classes, sides and
 * earlier weeks are not counted among those.
 */
import type { Header } from "../header/header.ts";
import { CONTEST_HEADINGS, isLikelyMark } from "../header/headings.ts";
import type { Preview } from "./preview.ts";
import { askForSubjects } from "./suggestions.ts";
import { bareWeekHeading } from "../weeks.ts";

/**
 * The subjects' headings. Refuses any other table, and suggests some. `groups` is
 * the columns of classes and sides. O(cells).
 */
export function defaultSubjects(
  preview: Preview,
  name: readonly number[],
  groups: readonly number[],
): string[] {
  const { header } = preview;
  const known = CONTEST_HEADINGS.flatMap((forms) =>
    forms.find((form) => header.has(form)) ?? []
  );
  if (known.length === CONTEST_HEADINGS.length) return known;

  const taken = [...name, ...groups];
  const others = preview.columnsBeside(taken);
  const headed = others.filter((column) => header.headings[column]);
  const subjects = [headed, withWeekLookalikes(headed, header, taken)]
    .find((columns) => areThreeSubjects(preview, columns));
  if (name.length === 0 || subjects === undefined) {
    throw askForSubjects(preview, others, name.length > 0);
  }
  return subjects.map((column) => header.headings[column]);
}

/**
 * "Group project" beside "Partner quiz" passes for a renamed week, and so is not
 * among the `columns`. Yet both may hold marks, so a second try puts them back.
 */
function withWeekLookalikes(
  columns: readonly number[],
  { added, headings }: Header,
  taken: readonly number[],
): number[] {
  const lookalikes = [...added].filter((column) =>
    !taken.includes(column) && !bareWeekHeading(headings[column])
  );
  return [...columns, ...lookalikes].sort((a, b) => a - b);
}

function areThreeSubjects(
  preview: Preview,
  columns: readonly number[],
): boolean {
  return columns.length === 3 &&
    columns.every((column) =>
      isLikelyMark(preview.header.headings[column]) &&
      preview.holdsMarks(column) && !preview.surelyHoldsIds(column)
    );
}
