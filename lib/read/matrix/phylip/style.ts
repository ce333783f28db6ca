/**
 * Finds the style of the rows below a count. A style is a layout and a naming.
 * The file states neither, so each style is tried on the first rows.
 *
 * If the first row starts with a word, the rows have names, and the first style
 * that fits is taken. If it starts with a number, that may be a distance or a
 * name. Unless the rows are then a square, all the styles are tried and
 * compared:
 *
 *     lower        lower,labels
 *     3            3
 *     7            7
 *     8 9          8 5
 *                  9 6 4
 */
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type MatrixJob } from "../../../island/matrix.ts";
import { skipBlanks, wordEnd } from "../../bytes.ts";
import { isNumber } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { layoutOrRefusal, noteOnChoice, passing } from "../layout/choice.ts";
import { type Layout, parseLayout } from "../layout/layout.ts";
import {
  diagonalIs,
  findTypoAsName,
  findUnreadDiagonal,
  type Rule,
} from "../layout/rules.ts";
import { Trial } from "../layout/trial.ts";
import { type Naming, NAMINGS } from "./naming.ts";
import type { RowReader, RowStyle } from "./row.ts";

/** What the user has said of the rows. Whatever is left out is detected. */
export interface PhylipChoice {
  readonly input?: "contest" | "phylip";
  readonly layout?: Layout;
}

/** Most trials read this many rows. */
const FEW_ROWS = 4;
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
  findUnreadDiagonal,
  findTypoAsName,
  findFractionsAsNames,
];

/**
 * The style of the rows that start on the current line, or a refusal. It may
 * give a note, and does not move the scanner. O(the rows tried) for each style.
 */
export async function chooseStyle(
  reader: RowReader,
  { input, layout }: PhylipChoice,
  job: MatrixJob<unknown>,
): Promise<RowStyle> {
  const mustHaveNames = layout?.labels ??
    (input ? input === "phylip" : startsWithWord(reader.scanner));
  const styles = stylesFor(mustHaveNames, { input, layout });
  // No rule overrules the user.
  const rules = layout ? [] : RULES;
  const trials: Trial<RowStyle>[] = [];
  for (const style of styles) {
    const needsRowCount = !mustHaveNames && !layout && style.part === "lower";
    const rows = needsRowCount ? MANY_ROWS : FEW_ROWS;
    const trial = await tryStyle(reader, style, 0, rows);
    trials.push(trial);
    // Only triangles that start with a number can be mistaken for each other,
    // so any other style is taken as soon as it passes.
    const isDecisive = mustHaveNames || layout || style.part === "square";
    const passes = passing([trial], rules, job).length > 0 &&
      diagonalIs(trial, job.similarity ?? 0);
    if (isDecisive && passes) return style;
  }
  const passed = passing(trials, rules, job);
  if (passed.length > 0) {
    const note = mustHaveNames ? undefined : noteOnChoice(passed, job);
    if (note) job.note(note);
    return passed[0].layout;
  }
  // If the first row fits the first style, the reader goes on by that style, so
  // that its refusal is in the terms of the contest's format.
  if (!mustHaveNames && trials[0].rowCount > 0) return styles[0];
  const plausible = trials.filter((trial) => !tookFirstLineForName(trial));
  return layoutOrRefusal(plausible, rules, job, reader.scanner.line);
}

/**
 * Tries a style on up to `rows` rows. The scanner must be at row `first`, and
 * is left there.
 */
export function tryStyle(
  reader: RowReader,
  style: RowStyle,
  first: number,
  rows: number = FEW_ROWS,
): Promise<Trial<RowStyle>> {
  const { scanner, size } = reader;
  const trial = new Trial(style);
  const labels = new Labels();
  const row = emptyRow(size);
  const end = Math.min(size, first + rows);
  trial.names = labels.list;
  trial.isWholeFile = first === 0 && end === size;
  return scanner.lookAhead(async () => {
    try {
      for (let index = first; index < end; index++) {
        await reader.read(style, index, row, labels);
        trial.add(row);
      }
      if (trial.isWholeFile) await reader.requireEnd();
    } catch (error) {
      trial.stop(error);
    }
    return trial;
  });
}

/** The styles to try, in order. */
function stylesFor(
  mustHaveNames: boolean,
  { input, layout }: PhylipChoice,
): RowStyle[] {
  if (mustHaveNames) return stylesOf(NAMINGS, layout ? [layout] : SHAPES);
  if (layout) return stylesOf(["none"], [layout]);
  // Numbers can be names too, but the contest's reading goes first.
  return [
    ...stylesOf(["none"], [SQUARE]),
    ...stylesOf(input ? [] : ["relaxed", "tabbed"], SHAPES),
    ...stylesOf(["none"], [LOWER_DIAGONAL, UPPER_DIAGONAL, LOWER, UPPER]),
  ];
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
  return !isNumber(word) && word.toLowerCase() !== "nan";
}

/**
 * Finds a lower triangle whose names are numbers such as 0.5. Where the rows
 * are too many to count, or only two, that is the only sign that they are distances.
 */
function findFractionsAsNames(trial: Trial): string | undefined {
  const { layout: { part, diagonal }, names, isWholeFile } = trial;
  if ((isWholeFile && names.length > 2) || part !== "lower" || diagonal) return;
  const areFractions = names.every(isNumber) &&
    names.some((name) => name.includes("."));
  if (areFractions) return "fractions where names belong";
}

/**
 * Whether the trial read only the first row of a lower triangle, which is a
 * name alone. That is no evidence: if names may hold spaces, any line is one.
 */
function tookFirstLineForName({ layout, rowCount }: Trial<RowStyle>): boolean {
  const mayHoldSpaces = layout.labels && layout.naming !== "relaxed";
  return mayHoldSpaces && layout.part === "lower" && !layout.diagonal &&
    rowCount === 1;
}
