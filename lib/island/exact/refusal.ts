/** Words a misfit: as a proof that a reader can check by hand, if it has one. */
import { InputError } from "../../input_error.ts";
import { option } from "../../options.ts";
import { listed } from "../../wording.ts";
import { countryName } from "../island.ts";
import { cellName, type Outline } from "../matrix.ts";
import { lastPlace, roundTo } from "../precision.ts";
import { breach, type Misfit, type Witness } from "./witness.ts";

/** The three ways to split four leaves into pairs, each as it was read. */
const PAIRINGS = [[0, 1, 3, 2], [0, 2, 1, 3], [0, 3, 1, 2]] as const;
/** Each side of a triangle, with the corner opposite. */
const SIDES = [[0, 1, 2], [0, 2, 1], [1, 2, 0]] as const;

/** The way on from a square that is not symmetric. */
export const HALVES_ADVICE: string =
  `${option("halves", "lower")} reads only the cells below the diagonal, ` +
  `${option("halves", "upper")} only those above, and ` +
  `${option("halves", "mean")} the mean of the two.`;

/** For a message that quotes cells: a line to add if the file has other figures. */
export function remarksOnSimilarity({ similarity }: Outline): string[] {
  if (similarity === undefined) return [];
  return [`These figures are distances: ${similarity} less each similarity.`];
}

/** The outline's labels, if any, must reach the misfit's row and column. */
export function refusal(
  misfit: Misfit,
  outline: Outline,
  tolerance: number = 0,
): InputError {
  const writer = new RefusalWriter(misfit, outline.labels, tolerance);
  const lines = [
    ...writer.lines(),
    ...remarksOnSimilarity(outline),
    ...misfit.witness?.leaves.length === 2 ? [HALVES_ADVICE] : [],
    writer.advice(),
  ];
  return new InputError(lines.join("\n"), misfit.line);
}

class RefusalWriter {
  readonly #misfit: Misfit;
  readonly #labels: readonly string[] | undefined;
  readonly #tolerance: number;
  readonly #values: readonly number[];

  constructor(
    misfit: Misfit,
    labels: readonly string[] | undefined,
    tolerance: number,
  ) {
    this.#misfit = misfit;
    this.#labels = labels;
    this.#tolerance = tolerance;
    this.#values = misfit.witness?.between.flat() ?? [misfit.found];
  }

  lines(): string[] {
    const { row, column, found, witness } = this.#misfit;
    const [reason, ...proof] = witness === undefined
      ? this.#noProof()
      : witness.leaves.length === 2
      ? this.#asymmetry()
      : witness.leaves.length === 3
      ? this.#triangle(witness)
      : this.#quartet(witness);
    const cell = `${cellName(row, column, this.#labels)} = ${
      this.#show(found)
    }`;
    return [`found ${cell}, ${reason}.`, ...proof];
  }

  #noProof(): string[] {
    const miss = Number(this.#misfit.miss.toPrecision(3));
    return [
      `which puts this pass's tree up to ${miss} off the cells so far`,
      `This pass found no tree${this.#within()}, but that does not prove ` +
      "that there is none.",
    ];
  }

  #asymmetry(): string[] {
    const { row, column, required } = this.#misfit;
    const mirror = cellName(column, row, this.#labels);
    const value = this.#show(required);
    const reason = this.#tolerance > 0
      ? `${mirror} = ${value}`
      : `the cells before it require ${value}, as in ${mirror}`;
    return [`but ${reason}: the matrix is not symmetric`];
  }

  #triangle(witness: Witness): string[] {
    const { leaves, between } = witness;
    const excess = ([a, b, via]: readonly number[]): number =>
      between[a][b] - between[a][via] - between[via][b];
    const [a, b, via] = SIDES.reduce((worst, next) =>
      excess(next) > excess(worst) ? next : worst
    );
    const [, x, y] = between[0];
    const slack = 3 * this.#tolerance;
    const bound = via === 0
      ? `at most ${this.#show(x + y + slack)}`
      : `at least ${this.#show(Math.abs(x - y) - slack)}`;
    const long = cellName(leaves[a], leaves[b], this.#labels);
    const detour = [[a, via].sort(), [via, b].sort()].flat();
    return [
      `but the cells before it require ${bound}`,
      this.#verdict(witness, "they break the triangle inequality"),
      `  ${long} = ${this.#show(between[a][b])}`,
      this.#sum(witness, detour),
    ];
  }

  #quartet(witness: Witness): string[] {
    const required = this.#show(this.#misfit.required);
    return [
      this.#tolerance > 0
        ? "which is too far from the other cells so far"
        : `but the other cells so far require ${required}`,
      this.#verdict(
        witness,
        "the two largest of these sums must be equal, and miss",
      ),
      ...PAIRINGS.map((pairs) => this.#sum(witness, pairs)),
    ];
  }

  #verdict(witness: Witness, fault: string): string {
    const { leaves } = witness;
    const names = leaves.toSorted((a, b) => a - b)
      .map((leaf) => countryName(leaf + 1, this.#labels));
    const excused = this.#tolerance > 0
      ? ` The tolerance on ${leaves.length} cells excuses only ` +
        `${this.#show(leaves.length * this.#tolerance)}.`
      : "";
    return `No tree fits countries ${listed(names)}${this.#within()}: ` +
      `${fault} by ${this.#show(breach(witness))}.${excused}`;
  }

  #sum({ leaves, between }: Witness, [a, b, c, d]: readonly number[]): string {
    const [x, y] = [between[a][b], between[c][d]];
    return `  ${cellName(leaves[a], leaves[b], this.#labels)} + ` +
      `${cellName(leaves[c], leaves[d], this.#labels)} = ` +
      `${this.#show(x)} + ${this.#show(y)} = ${this.#show(x + y)}`;
  }

  advice(): string {
    const { miss } = this.#misfit;
    const values = this.#values.map((value) => this.#show(value));
    const largest = Math.max(...values);
    const unit = Math.max(roundingUnit(values), 1e-6 * largest);
    const estimate = `For measured distances, ${option("method", "nj")} ` +
      "estimates a tree and says how well it fits.";
    // Whole numbers are counts, which nobody has rounded.
    const isRounding = !values.every(Number.isInteger) &&
      miss <= 6 * Math.max(unit, this.#tolerance) && miss <= largest / 50;
    if (!isRounding) return estimate;
    const enough = `1e${Math.ceil(Math.log10(5 * Math.max(miss, unit)))}`;
    const retry = option("tolerance", enough);
    return `That looks like rounding: try ${retry}.\n${estimate}`;
  }

  #within(): string {
    return this.#tolerance > 0 ? ` within ${this.#tolerance}` : "";
  }

  #show(value: number): number {
    if (Number.isInteger(2 * value)) return value;
    return roundTo(lastPlace(Math.max(...this.#values)), value);
  }
}

/** The largest value's last digit, had it as many digits as any value has. */
function roundingUnit(values: readonly number[]): number {
  const digits = values.map((value) =>
    value.toExponential().replace(/\.|e.*/g, "").length
  );
  const leading = Math.floor(Math.log10(Math.max(...values)));
  return Math.min(1, 10 ** (leading + 1 - Math.max(...digits)));
}
