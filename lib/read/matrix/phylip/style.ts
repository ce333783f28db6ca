/**
 * No header says how the rows below a count are written. So each style, which is
 * a layout and a way to end a name, is tried on the first rows.
 */
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type MatrixJob } from "../../../island/matrix.ts";
import { skipBlanks, wordEnd } from "../../bytes.ts";
import { isNumber } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { nearestLayout, noteOnChoice, passing } from "../layout/choice.ts";
import { type Layout, parseLayout } from "../layout/layout.ts";
import {
  diagonalIs,
  edgeIsNoDiagonal,
  namesAreNoTypos,
  type Rule,
} from "../layout/rules.ts";
import { Trial } from "../layout/trial.ts";
import { type Naming, NAMINGS } from "./naming.ts";
import type { RowReader, RowStyle } from "./row.ts";

/** What the user has said of the rows. Without it, they tell. */
export interface PhylipChoice {
  readonly input?: "contest" | "phylip";
  readonly layout?: Layout;
}

const FEW_ROWS = 4;
/** In a lower triangle, only the number of rows tells numbers as names from one more column. */
const MANY_ROWS = 1000;

const [SQUARE, LOWER, UPPER, LOWER_DIAGONAL, UPPER_DIAGONAL] = [
  "square",
  "lower",
  "upper",
  "lower,diagonal",
  "upper,diagonal",
].map((words) => parseLayout(words) as Layout);
/** The commonest first. */
const PARTS = [SQUARE, LOWER, UPPER, LOWER_DIAGONAL, UPPER_DIAGONAL];

const RULES: readonly Rule[] = [
  edgeIsNoDiagonal,
  namesAreNoTypos,
  namesAreNoFractions,
];

/** The style of the rows that start on the current line. It may give a note. */
export async function chooseStyle(
  reader: RowReader,
  { input, layout }: PhylipChoice,
  job: MatrixJob<unknown>,
): Promise<RowStyle> {
  const isNamed = layout?.labels ??
    (input ? input === "phylip" : startsWithWord(reader.scanner));
  const styles = stylesFor(isNamed, { input, layout });
  // No rule overrules the user.
  const rules = layout ? [] : RULES;
  const trials: Trial<RowStyle>[] = [];
  for (const style of styles) {
    const isInDoubt = !isNamed && !layout && style.part === "lower";
    const trial = await tryStyle(
      reader,
      style,
      0,
      isInDoubt ? MANY_ROWS : FEW_ROWS,
    );
    trials.push(trial);
    // Words can only be names, and no triangle has the cells to be a square.
    const hasNoRival = isNamed || layout || style.part === "square";
    const passes = passing([trial], rules, job).length > 0 &&
      diagonalIs(trial, job.similarity ?? 0);
    if (hasNoRival && passes) return style;
  }
  const passed = passing(trials, rules, job);
  if (passed.length > 0) {
    const note = isNamed ? undefined : noteOnChoice(passed, job);
    if (note) job.note(note);
    return passed[0].layout;
  }
  // A file whose first row is the contest's is refused in the contest's terms.
  if (!isNamed && trials[0].rowCount > 0) return styles[0];
  const suspects = trials.filter((trial) => !readOnlyALongName(trial));
  return nearestLayout(suspects, rules, job, reader.scanner.line);
}

/** Tries a style on so many rows from `first` on, without moving. */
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
  isNamed: boolean,
  { input, layout }: PhylipChoice,
): RowStyle[] {
  if (isNamed) return stylesOf(NAMINGS, layout ? [layout] : PARTS);
  if (layout) return stylesOf(["none"], [layout]);
  // Numbers can be names too, but the contest's reading goes first.
  return [
    ...stylesOf(["none"], [SQUARE]),
    ...stylesOf(input ? [] : ["relaxed", "tabbed"], PARTS),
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

/** Where the rows are too many to count ahead, a first column of fractions holds distances. */
function namesAreNoFractions(trial: Trial): string | undefined {
  const { layout: { part, diagonal }, names, isWholeFile } = trial;
  if (isWholeFile || part !== "lower" || diagonal) return;
  const areFractions = names.every(isNumber) &&
    names.some((name) => name.includes("."));
  if (areFractions) return "fractions where names belong";
}

/** Any line passes for the first row of a lower triangle, if a name may hold spaces. */
function readOnlyALongName({ layout, rowCount }: Trial<RowStyle>): boolean {
  const mayHoldSpaces = layout.labels && layout.naming !== "relaxed";
  return mayHoldSpaces && layout.part === "lower" && !layout.diagonal &&
    rowCount === 1;
}
