/** No header says how a PHYLIP file is written, so each way is tried on the next rows. */
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type MatrixJob } from "../../../island/matrix.ts";
import { skipBlanks, wordEnd } from "../../bytes.ts";
import { isNumber } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import {
  firstPassing,
  furthest,
  isPreferred,
  noteOnChoice,
  passes,
} from "../layout/choice.ts";
import { type Layout, parseLayout } from "../layout/layout.ts";
import { diagonalIs } from "../layout/rules.ts";
import { Trial } from "../layout/trial.ts";
import { type Naming, NAMINGS } from "./naming.ts";
import type { PhylipChoice } from "./phylip.ts";
import { awaitEnd, readRow, type RowStyle } from "./row.ts";

const FEW_ROWS = 4;
/** Only their number tells some lower triangles' rows apart. */
const MANY_ROWS = 1000;

/** The commonest first. */
const PARTS = ["square", "lower", "upper", "lower,diagonal", "upper,diagonal"]
  .map((words) => parseLayout(words) as Layout);

/** A trial of one style. */
class StyleTrial extends Trial {
  declare readonly layout: RowStyle;
}

/** The style of the `size` rows that start on the current line. It may give a note. */
export async function chooseStyle(
  scanner: Scanner,
  size: number,
  { input, layout }: PhylipChoice,
  { similarity: own = 0, note }: MatrixJob<unknown>,
): Promise<RowStyle> {
  const start = skipBlanks(scanner.bytes, scanner.at);
  const word = scanner.text(start, wordEnd(scanner.bytes, start));
  const isNamed = layout?.labels ??
    (input
      ? input === "phylip"
      : !isNumber(word) && word.toLowerCase() !== "nan");
  const [square, lower, upper, ...withDiagonal] = stylesOf(["none"], PARTS);
  // Numbers can be names too, but the contest's reading goes first.
  const styles = isNamed
    ? stylesOf(NAMINGS, layout ? [layout] : PARTS)
    : layout
    ? stylesOf(["none"], [layout])
    : [
      square,
      ...input ? [] : stylesOf(NAMINGS.slice(0, 2), PARTS),
      ...withDiagonal,
      lower,
      upper,
    ];
  let trials: StyleTrial[] = [];
  for (const style of styles) {
    const trial = await tryStyle(scanner, size, 0, style);
    const isSure = isNamed || style.part === "square";
    if (
      layout
        ? !trial.refusal && diagonalIs(trial, own)
        : isSure && isPreferred(trial, own)
    ) return style;
    trials.push(trial);
  }
  if (layout) return styles[0];
  const passing = trials.filter((trial) => passes(trial, own));
  if (!isNamed && passing.length > 1) {
    trials = [];
    for (const { layout } of passing) {
      trials.push(await tryStyle(scanner, size, 0, layout, MANY_ROWS));
    }
  }
  const choice = firstPassing(trials, own);
  if (!choice) {
    const isContest = trials[0].layout === square && trials[0].rowsTaken > 0;
    return isContest
      ? square
      : furthest(trials, own, scanner.line).taken.layout;
  }
  if (!isNamed && choice.others.length > 0) note(noteOnChoice(choice));
  return choice.taken.layout;
}

/** Tries a style on so many rows from `from` on, without moving. */
export function tryStyle(
  scanner: Scanner,
  size: number,
  from: number,
  style: RowStyle,
  rows: number = FEW_ROWS,
): Promise<StyleTrial> {
  const trial = new StyleTrial(style);
  const labels = new Labels();
  const row = emptyRow(size);
  const end = Math.min(size, from + rows);
  trial.names = labels.list;
  return scanner.lookAhead(async () => {
    try {
      for (let leaf = from; leaf < end; leaf++) {
        const name = await readRow(scanner, style, leaf, row);
        trial.cellsTaken = size;
        if (style.labels) labels.add(name, row.line);
        trial.cellsTaken = 0;
        trial.add(row, leaf);
      }
      if (end === size && from === 0) await awaitEnd(scanner, size);
    } catch (error) {
      trial.stop(error);
    }
    return trial;
  });
}

function stylesOf(
  namings: readonly Naming[],
  layouts: readonly Layout[],
): RowStyle[] {
  return namings.flatMap((naming) =>
    layouts.map((layout) => ({ ...layout, labels: naming !== "none", naming }))
  );
}
