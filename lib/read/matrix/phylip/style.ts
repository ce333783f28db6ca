/**
 * Finds the style of the rows in a file whose first line counts its samples, as in
 * PHYLIP. A style is a layout and a naming, which says where a row's name ends (see
 * naming.ts). The file states neither, so each style is tried on the first rows.
 *
 * If the first row starts with a word, the rows have names, and the first style
 * that fits is taken. If it starts with a number, that may be a distance or a
 * name. A square is then taken if one fits. Otherwise every triangle is tried,
 * both with names and without, since two of them can start alike:
 *
 *                  lower        lower,labels
 *     the count    3            3
 *     the rows     7            7
 *                  8 9          8 5
 *                               9 6 4
 */
import type { MatrixJob } from "../../../island/matrix.ts";
import { skipBlanks, wordEnd } from "../../bytes.ts";
import { isNumber } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { layoutOrRefusal, passing, takeFirst } from "../layout/choice.ts";
import { type Layout, parseLayout } from "../layout/layout.ts";
import {
  diagonalIs,
  findDiagonalAsDistances,
  findTypoAsName,
  type Rule,
} from "../layout/rules.ts";
import type { Trial } from "../layout/trial.ts";
import { type Naming, NAMINGS } from "./naming.ts";
import { FEW_ROWS, type RowReader, type RowStyle } from "./row.ts";

/** What the user has said of the rows. Whatever is left out is detected. */
export interface PhylipChoice {
  readonly input?: "contest" | "phylip";
  readonly layout?: Layout;
}

/** Every trial here starts at the matrix's first row. */
const FIRST_ROW = 0;
/**
 * The two lower triangles above start alike, and differ only in their number of
 * rows. So their trials read on, up to this many.
 */
const MANY_ROWS = 1000;

const [SQUARE, LOWER, UPPER, LOWER_DIAGONAL, UPPER_DIAGONAL] = [
  "square",
  "lower",
  "upper",
  "lower,diagonal",
  "upper,diagonal",
].map((words) => parseLayout(words) as Layout);
/** The layouts without their names, the commonest first. */
const SHAPES = [SQUARE, LOWER, UPPER, LOWER_DIAGONAL, UPPER_DIAGONAL];

const RULES: readonly Rule[] = [
  findDiagonalAsDistances,
  findTypoAsName,
  findFractionsAsNames,
];
/** No rule overrules a layout that the user gave. */
const NO_RULES: readonly Rule[] = [];
/** The contest's rows have no names. */
const NO_NAMES: readonly Naming[] = [];

/**
 * The style of the rows that start on the current line, or a refusal. It may
 * give a note, and does not move the scanner. O(the rows tried) for each style.
 */
export async function chooseStyle(
  reader: RowReader,
  { input, layout }: PhylipChoice,
  job: MatrixJob<unknown>,
): Promise<RowStyle> {
  if (layout?.labels === false) return { ...layout, naming: "none" };
  if (layout) return await firstNamedStyle(reader, [layout], NO_RULES, job);
  if (input === "contest") return await compareStyles(reader, NO_NAMES, job);
  if (input === "phylip" || startsWithWord(reader.scanner)) {
    return await firstNamedStyle(reader, SHAPES, RULES, job);
  }
  return await compareStyles(reader, ["relaxed", "tabbed"], job);
}

/** For rows that have names: the first style that fits. */
async function firstNamedStyle(
  reader: RowReader,
  layouts: readonly Layout[],
  rules: readonly Rule[],
  job: MatrixJob<unknown>,
): Promise<RowStyle> {
  const trials: Trial<RowStyle>[] = [];
  for (const style of stylesOf(NAMINGS, layouts)) {
    const trial = await reader.tryStyle(style, FIRST_ROW);
    if (fits(trial, rules, job)) return style;
    trials.push(trial);
  }
  // None has the expected diagonal, so settle for one that is off.
  const passed = passing(trials, rules, job);
  if (passed.length > 0) return passed[0].layout;
  return layoutOrRefusal(
    withoutLoneNames(trials),
    rules,
    job,
    reader.scanner.line,
  );
}

/** For rows that start with a number, which is a distance or a name by one of the `namings`. */
async function compareStyles(
  reader: RowReader,
  namings: readonly Naming[],
  job: MatrixJob<unknown>,
): Promise<RowStyle> {
  // In order of preference: the contest's square, PHYLIP with numbers for names,
  // and last the triangles with no names, which neither format provides for.
  const styles = [
    ...stylesOf(["none"], [SQUARE]),
    ...stylesOf(namings, SHAPES),
    ...stylesOf(["none"], [LOWER_DIAGONAL, UPPER_DIAGONAL, LOWER, UPPER]),
  ];
  const trials: Trial<RowStyle>[] = [];
  for (const style of styles) {
    const rows = style.part === "lower" ? MANY_ROWS : FEW_ROWS;
    const trial = await reader.tryStyle(style, FIRST_ROW, rows);
    // Only triangles can be mistaken for each other.
    if (style.part === "square" && fits(trial, RULES, job)) return style;
    trials.push(trial);
  }
  const passed = passing(trials, RULES, job);
  // Numbers alone may have several readings, so a note offers the others.
  if (passed.length > 0) return takeFirst(passed, job);
  // If the first row suits the contest's square, the reader goes on by that, so
  // that its refusal is in the contest's terms.
  const [contestSquare] = trials;
  if (contestSquare.rowCount > 0) return contestSquare.layout;
  return layoutOrRefusal(
    withoutLoneNames(trials),
    RULES,
    job,
    reader.scanner.line,
  );
}

/** Whether the trial passes, and with the diagonal that the user expects. */
function fits(
  trial: Trial,
  rules: readonly Rule[],
  job: MatrixJob<unknown>,
): boolean {
  return passing([trial], rules, job).length > 0 &&
    diagonalIs(trial, job.similarity ?? 0);
}

function stylesOf(
  namings: readonly Naming[],
  layouts: readonly Layout[],
): RowStyle[] {
  return namings.flatMap((naming) =>
    layouts.map((layout) => ({ ...layout, labels: naming !== "none", naming }))
  );
}

function startsWithWord(scanner: Scanner): boolean {
  const start = skipBlanks(scanner.bytes, scanner.at);
  const word = scanner.text(start, wordEnd(scanner.bytes, start));
  // NumPy writes "nan" for a missing cell, as on a diagonal.
  return !isNumber(word) && word.toLowerCase() !== "nan";
}

/**
 * Finds a lower triangle whose names are numbers such as 0.5, and so likelier
 * distances. Mostly the number of rows settles that. This rule is for a file with
 * only two rows, or with more than a trial reads.
 */
function findFractionsAsNames(trial: Trial): string | undefined {
  const { layout: { part, diagonal }, names, isWholeFile } = trial;
  if ((isWholeFile && names.length > 2) || part !== "lower" || diagonal) return;
  const areFractions = names.every(isNumber) &&
    names.some((name) => name.includes("."));
  if (areFractions) return "fractions where names belong";
}

/**
 * Leaves out the trials that read only the first row of a lower triangle, which
 * is a name alone. That is no evidence: if names may hold spaces, any line is one.
 */
function withoutLoneNames(
  trials: readonly Trial<RowStyle>[],
): Trial<RowStyle>[] {
  return trials.filter(({ layout, rowCount }) => {
    const mayHoldSpaces = layout.labels && layout.naming !== "relaxed";
    const startsWithLoneName = layout.part === "lower" && !layout.diagonal;
    return !(mayHoldSpaces && startsWithLoneName && rowCount === 1);
  });
}
