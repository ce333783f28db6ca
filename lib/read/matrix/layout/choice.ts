/**
 * Takes the first layout that passes. If another passes too and reads the file
 * differently, a note says how. If none passes, the failure that is nearest to
 * a reading is taken for the file's real trouble.
 */
import { unexpected } from "../../../input_error.ts";
import type { CellOptions } from "../../../island/matrix.ts";
import { option } from "../../../options.ts";
import { plural, quote } from "../../../wording.ts";
import { type Layout, nameOfLayout } from "./layout.ts";
import { diagonalIs, type Rule } from "./rules.ts";
import type { Trial } from "./trial.ts";

/** What the diagonal of similarities holds. */
const TOP_SIMILARITIES = [1, 100];
const SHOWN_NAMES = 3;

/**
 * The trials that pass, in their order. They break no rule, and their diagonal
 * is as expected. After them come any with a diagonal of similarities, for the
 * user who has not said that they are such.
 */
export function passing<Kind extends Layout>(
  trials: readonly Trial<Kind>[],
  rules: readonly Rule<Kind>[],
  options: CellOptions,
): Trial<Kind>[] {
  const sound = trials.filter((trial) =>
    !trial.refusal && !breach(trial, rules, options)
  );
  const diagonals = [options.similarity ?? 0, ...TOP_SIMILARITIES];
  const ordered = diagonals.flatMap((expected) =>
    sound.filter((trial) => diagonalIs(trial, expected))
  );
  return [...new Set(ordered)];
}

/** Where the trials that passed read the file in several ways, the note that says so. */
export function noteOnChoice(
  [taken, ...others]: readonly Trial[],
  options: CellOptions,
): string | undefined {
  const distinct = [taken];
  for (const other of others) {
    if (!distinct.some((one) => readAlike(one, other))) distinct.push(other);
  }
  if (distinct.length === 1) return;
  const offers = distinct.slice(1).map((other) =>
    `For ${described(other)}, give ${optionsFor(other, options)}`
  );
  return [
    "the file can be read in more than one way. Took it for " +
    `${nameOfLayout(taken.layout)}: ${described(taken)}.`,
    ...offers,
  ].join("\n");
}

/**
 * For trials of which none passes, and there is at least one. From the nearest
 * to a reading, a trial can fail in three ways:
 *
 * 1. Only its diagonal is off. Its layout is returned: the method says what is
 *    wrong there, or finds it to be noise, or that sample is excluded.
 * 2. It breaks a rule. That is refused, with the option that overrules it.
 * 3. The reader refuses it. The refusal that stands last in the file is thrown.
 */
export function nearestLayout<Kind extends Layout>(
  trials: readonly Trial<Kind>[],
  rules: readonly Rule<Kind>[],
  options: CellOptions,
  line: number,
): Kind {
  const read = trials.filter(({ refusal }) => !refusal);
  const sound = read.find((trial) => !breach(trial, rules, options));
  if (sound) return sound.layout;
  for (const trial of read) {
    const found = breach(trial, rules, options) ?? "";
    const way = optionsFor(trial, options);
    const wanted = `distances. If the file is right, ${way} reads it`;
    throw unexpected(found, wanted, line);
  }
  const lineOf = ({ refusal }: Trial): number => refusal?.line ?? 0;
  throw trials.reduce((a, b) => lineOf(b) > lineOf(a) ? b : a).refusal;
}

/** What the first rule that it breaks has found. */
function breach<Kind extends Layout>(
  trial: Trial<Kind>,
  rules: readonly Rule<Kind>[],
  options: CellOptions,
): string | undefined {
  return rules.map((rule) => rule(trial, options)).find(Boolean);
}

/** Whether two trials give the same names, and the same distances from either half. */
function readAlike(a: Trial, b: Trial): boolean {
  if (a.rowCount !== b.rowCount) return false;
  if (JSON.stringify(a.names) !== JSON.stringify(b.names)) return false;
  const distanceIn = (trial: Trial, row: number, column: number): number =>
    Number.isNaN(trial.cell(row, column))
      ? trial.cell(column, row)
      : trial.cell(row, column);
  for (const pair of a.pairs()) {
    if (!Object.is(distanceIn(a, ...pair), distanceIn(b, ...pair))) {
      return false;
    }
  }
  return true;
}

/** Such as: 3 samples with no names, and a diagonal of 1. */
function described(trial: Trial): string {
  const { layout, names, rowCount, isWholeFile } = trial;
  const samples = isWholeFile ? plural(rowCount, "sample") : "samples";
  const shown = names.slice(0, SHOWN_NAMES).map(quote);
  if (names.length > SHOWN_NAMES) shown.push("...");
  const naming = names.length > 0
    ? `named ${shown.join(", ")}`
    : "with no names";
  const cell = trial.alongDiagonal().find(Number.isFinite);
  const diagonal = layout.diagonal
    ? `a diagonal of ${cell ?? "missing cells"}`
    : "no diagonal";
  return `${samples} ${naming}, and ${diagonal}`;
}

/** The options under which the file is read as in this trial. */
function optionsFor(trial: Trial, { similarity }: CellOptions): string {
  const layout = option("layout", nameOfLayout(trial.layout));
  if (diagonalIs(trial, similarity ?? 0)) return layout;
  const top = TOP_SIMILARITIES.find((value) => diagonalIs(trial, value));
  return top ? `${layout} ${option("similarity", String(top))}` : layout;
}
