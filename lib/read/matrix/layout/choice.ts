/**
 * Chooses among the trials of a file's layouts. The first that passes is taken.
 * If another passes too and reads the file differently, a note says how. If
 * none passes, the one that failed least decides what the user is told.
 */
import { unexpected } from "../../../input_error.ts";
import type { CellOptions, MatrixJob } from "../../../island/matrix.ts";
import { option } from "../../../options.ts";
import { plural, quote } from "../../../wording.ts";
import { type Layout, nameOfLayout } from "./layout.ts";
import { diagonalIs, diagonalIsButForOne, type Rule } from "./rules.ts";
import type { Trial } from "./trial.ts";

/** What the diagonal of similarities holds. */
const TOP_SIMILARITIES = [1, 100];
const SHOWN_NAMES = 3;

/**
 * The trials that pass, best first, in O(their cells). A trial passes if the
 * reader took its rows, it breaks no rule, and its diagonal is one of these:
 *
 * 1. The expected one, or none.
 * 2. All 1 or all 100: the user may have forgotten to announce similarities.
 * 3. The expected one but for one cell, as of a sample that failed.
 */
export function passing<Tried extends Layout>(
  trials: readonly Trial<Tried>[],
  rules: readonly Rule<Tried>[],
  options: CellOptions,
): Trial<Tried>[] {
  const faultless = trials.filter((trial) =>
    !trial.refusal && !faultIn(trial, rules, options)
  );
  const diagonals = [options.similarity ?? 0, ...TOP_SIMILARITIES];
  const ordered = diagonals.flatMap((expected) =>
    faultless.filter((trial) => diagonalIs(trial, expected))
  );
  const withOneFailure = faultless.filter((trial) =>
    diagonalIsButForOne(trial, diagonals[0])
  );
  // A trial with no diagonal matches every value, and keeps its first place.
  return [...new Set([...ordered, ...withOneFailure])];
}

/**
 * The layout of the first trial that passed, of which there must be one. If
 * others read the file differently, a note offers them.
 */
export function takeFirst<Tried extends Layout>(
  [taken, ...others]: readonly Trial<Tried>[],
  job: MatrixJob<unknown>,
): Tried {
  const distinct = [taken];
  for (const other of others) {
    if (!distinct.some((one) => readAlike(one, other))) distinct.push(other);
  }
  const offers = distinct.slice(1).map((other) =>
    `For ${described(other)}, give ${optionsFor(other, job)}`
  );
  if (offers.length > 0) {
    job.note(
      "the file can be read in more than one way. Took it for " +
        `${nameOfLayout(taken.layout)}: ${described(taken)}.\n` +
        offers.join("\n"),
    );
  }
  return taken.layout;
}

/**
 * Settles a file for which no trial passes. There must be at least one trial.
 * The mildest of these failures decides:
 *
 * 1. Only the diagonal is wrong. That layout is returned, since a later step
 *    may accept the diagonal as noise, exclude the sample, or name the bad
 *    cell.
 * 2. A rule is broken. The file is refused at `line`, with the options that
 *    would read it anyway.
 * 3. The reader refused the rows. The refusal that got furthest into the file
 *    is thrown.
 */
export function layoutOrRefusal<Tried extends Layout>(
  trials: readonly Trial<Tried>[],
  rules: readonly Rule<Tried>[],
  options: CellOptions,
  line: number,
): Tried {
  const read = trials.filter(({ refusal }) => !refusal);
  const faultless = read.find((trial) => !faultIn(trial, rules, options));
  if (faultless) return faultless.layout;
  if (read.length > 0) {
    const found = faultIn(read[0], rules, options) ?? "";
    const flags = optionsFor(read[0], options);
    const wanted = `distances. If the file is right, ${flags} reads it`;
    throw unexpected(found, wanted, line);
  }
  const lineOf = ({ refusal }: Trial): number => refusal?.line ?? 0;
  throw trials.reduce((a, b) => lineOf(b) > lineOf(a) ? b : a).refusal;
}

/** The fault that the first broken rule finds, if any rule is broken. */
function faultIn<Tried extends Layout>(
  trial: Trial<Tried>,
  rules: readonly Rule<Tried>[],
  options: CellOptions,
): string | undefined {
  return rules.map((rule) => rule(trial, options)).find(Boolean);
}

/** Whether two trials give the same samples, and the same distances from either half. */
function readAlike(a: Trial, b: Trial): boolean {
  if (a.rowCount !== b.rowCount) return false;
  if (a.size && b.size && a.size !== b.size) return false;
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

/**
 * Describes a reading, as in "3 samples with no names, and a diagonal of 1".
 */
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
