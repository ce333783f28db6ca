/** Takes one of the layouts that were tried, or says why none will do. */
import { unexpected } from "../../../input_error.ts";
import { option } from "../../../options.ts";
import { quote } from "../../../wording.ts";
import { nameOfLayout } from "./layout.ts";
import {
  diagonalIs,
  PREFERENCES,
  RULES,
  squareHasBothHalves,
} from "./rules.ts";
import type { Trial } from "./trial.ts";

/** The trial to read by, and those that would read the file in another way. */
export interface Choice<Kind extends Trial> {
  readonly taken: Kind;
  readonly others: readonly Kind[];
}

/** Whether the file may be as this trial reads it. Similarities count too. */
export function passes(trial: Trial, own: number): boolean {
  return !trial.refusal && !RULES.some((rule) => rule(trial, own)) &&
    [own, 1, 100].some((value) => diagonalIs(trial, value));
}

/** Whether it passes, and nothing in it speaks for a later layout. */
export function isPreferred(trial: Trial, own: number): boolean {
  return passes(trial, own) && PREFERENCES.every((rule) => rule(trial, own));
}

/** The first of the trials that passes, if any does. */
export function firstPassing<Kind extends Trial>(
  trials: readonly Kind[],
  own: number,
): Choice<Kind> | undefined {
  const passing = trials.filter((trial) => passes(trial, own));
  const taken = passing.find((trial) => isPreferred(trial, own)) ?? passing[0];
  return taken && { taken, others: differing(taken, passing) };
}

/**
 * Where none passes: throws the refusal of the trial that read furthest, unless
 * its only fault is a diagonal that is not 0, which the method may yet excuse.
 */
export function furthest<Kind extends Trial>(
  trials: readonly Kind[],
  own: number,
  line: number,
): Choice<Kind> {
  // Any triangle that has gone wrong is also a square with cells missing.
  const read = trials.filter((trial) =>
    !trial.refusal && !squareHasBothHalves(trial)
  );
  const taken = read.find((trial) => !RULES.some((rule) => rule(trial, own))) ??
    read[0] ??
    trials.reduce(
      (best, next) =>
        next.refusal &&
          (next.rowsTaken - best.rowsTaken ||
              next.cellsTaken - best.cellsTaken) > 0
          ? next
          : best,
      trials.find(({ refusal }) => refusal) ?? trials[0],
    );
  if (taken.refusal) throw taken.refusal;
  const found = RULES.map((rule) => rule(taken, own)).find(Boolean);
  if (!found) {
    return {
      taken,
      others: differing(taken, read.filter((trial) => diagonalIs(trial, own))),
    };
  }
  throw unexpected(
    found,
    `distances. If the file is right, ${optionFor(taken)} reads it`,
    line,
  );
}

/** Says which reading was taken, and gives the option for each of the others. */
export function noteOnChoice({ taken, others }: Choice<Trial>): string {
  const shown = ({ names }: Trial): string =>
    names.length > 0
      ? `samples named ${names.slice(0, 3).map(quote).join(", ")}${
        names.length > 3 ? "..." : ""
      }`
      : "samples with no names";
  return [
    `the file can be read in more than one way. Took it for ${
      nameOfLayout(taken.layout)
    }: ${shown(taken)}.`,
    ...others.map((other) => `For ${shown(other)}, give ${optionFor(other)}`),
  ].join("\n");
}

function optionFor({ layout }: Trial): string {
  return option("layout", nameOfLayout(layout));
}

function differing<Kind extends Trial>(
  taken: Kind,
  trials: readonly Kind[],
): Kind[] {
  if (trials.every((trial) => trial === taken)) return [];
  const seen = new Set([taken.result]);
  return trials.filter((trial) => seen.size < seen.add(trial.result).size);
}
