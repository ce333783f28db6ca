/**
 * A list may give a pair twice, as `a,b,3` and `b,a,5`. What two values that
 * differ mean depends on the options:
 *
 * - Under `halves: "mean"`, each direction has one value, and the pair gets
 *   their mean at the end.
 * - Otherwise, similarities get their mean at once. A percent identity, such as
 *   ANI, is measured from one genome to the other, and differs a little each way.
 *   A further line may only repeat one of the two, or their mean.
 * - Otherwise, two different distances for one pair are refused.
 */
import { type InputError, unexpected } from "../../../input_error.ts";
import { countryName } from "../../../island/island.ts";
import type { CellOptions, Measure } from "../../../island/matrix.ts";
import { meanOf } from "../../../island/prepare/halves.ts";
import { isLikeIdentity } from "../../../island/prepare/scale.ts";
import { type Note, option } from "../../../options.ts";
import { PairMatrix } from "./pair_matrix.ts";

/** Collects the pairs, and makes one distance of each pair's two directions. */
export class Directions {
  readonly #labels: readonly string[];
  readonly #takesMeanAtOnce: boolean;
  readonly #matrix: PairMatrix = new PairMatrix();
  /** Under `halves: "mean"`, the pairs whose later sample comes first are held apart. */
  readonly #backward: PairMatrix | undefined;
  /** For each pair that got its mean at once, one of its two values. */
  readonly #oneOfTwo: PairMatrix = new PairMatrix();
  /** The most by which two directions have differed. */
  #asymmetry: number = 0;

  /** `labels` must grow to name each sample before its pair is added. */
  constructor(
    { similarity, halves }: CellOptions,
    measure: Measure | undefined,
    labels: readonly string[],
  ) {
    this.#labels = labels;
    const areSimilarities = similarity !== undefined ||
      measure?.kind === "similarity";
    this.#takesMeanAtOnce = areSimilarities && halves !== "mean";
    this.#backward = halves === "mean" ? new PairMatrix() : undefined;
  }

  /** Adds the distance from sample `a` to sample `b`, or refuses it. */
  add(a: number, b: number, distance: number, line: number): void {
    const matrix = (a > b && this.#backward) || this.#matrix;
    const held = matrix.replace(a, b, distance);
    if (Number.isNaN(held) || isSame(held, distance)) return;
    if (!this.#takesMeanAtOnce) {
      throw this.#conflict(a, b, [held, distance], line);
    }
    const known = this.#oneOfTwo.replace(a, b, distance);
    if (Number.isNaN(known)) {
      matrix.replace(a, b, (held + distance) / 2);
      this.#asymmetry = Math.max(this.#asymmetry, Math.abs(held - distance));
      return;
    }
    // `held` is a mean already, and a repeat must not pull it to one side.
    matrix.replace(a, b, held);
    // The value that is not `known` is the one that gives that mean with it.
    if (isSame(distance, known) || isSame((known + distance) / 2, held)) return;
    const found = `a third value, ${distance}, ${this.#between(a, b)}`;
    throw unexpected(found, "one for each direction", line);
  }

  /** The matrix, once all pairs are added. It notes any means that it took. */
  finish(note: Note): PairMatrix {
    if (this.#backward) this.#merge(this.#backward);
    if (this.#asymmetry > 0) {
      const most = Number(this.#asymmetry.toPrecision(6));
      note(
        `the two values of a pair differ by up to ${most}: used their mean`,
      );
    }
    return this.#matrix;
  }

  #merge(backward: PairMatrix): void {
    const rows = backward.sparseRows(this.#labels.length);
    for (const { index, columns, cells } of rows) {
      // The last cell is the diagonal, which has no direction.
      for (let at = 0; at < columns.length - 1; at++) {
        const forward = this.#matrix.replace(index, columns[at], cells[at]);
        if (Number.isNaN(forward)) continue;
        this.#matrix.replace(index, columns[at], meanOf(forward, cells[at]));
        const difference = Math.abs(forward - cells[at]);
        this.#asymmetry = Math.max(this.#asymmetry, difference);
      }
    }
  }

  #between(a: number, b: number): string {
    const names = [a, b].map((one) => countryName(one + 1, this.#labels));
    return `between ${names.join(" and ")}`;
  }

  /** The refusal of two values for one pair. */
  #conflict(a: number, b: number, values: number[], line: number): InputError {
    const found = `both ${values.join(" and ")} ${this.#between(a, b)}`;
    if (this.#backward) {
      return unexpected(found, "one distance for each direction", line);
    }
    const advice = ["one distance for each pair."];
    if (values.every(isLikeIdentity)) {
      const flag = option("similarity", "100");
      advice.push(`They look like percent identities, which ${flag} reads.`);
    }
    const mean = option("halves", "mean");
    advice.push(`If they are its two directions, ${mean} takes their mean.`);
    return unexpected(found, advice.join("\n"), line);
  }
}

/** The fast path ignores digits past the sixteenth, so one long number may come in two ways. */
function isSame(a: number, b: number): boolean {
  return Math.abs(a - b) <= 2 ** -48 * Math.abs(a);
}
