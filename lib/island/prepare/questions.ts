/**
 * Stops a run whose cells are not known to be distances, and asks what only the
 * user can say: which scale they are on, and what to do with the missing ones.
 *
 * One message gives every flag that the file is known to need:
 *
 *     these may be no distances: every cell is 0 or from 50 to 100, ...
 *     Also found no distance between "a" and "c", wanted a number for every pair.
 *     If the cells are similarities, give --similarity 100 --missing 100.
 *     If they are distances, give --similarity none --missing 10.
 *
 * So a stop waits, even a later step's refusal, while more rows may add to it.
 */

import { draftOf, InputError, unexpected } from "../../input_error.ts";
import { option, optionsIn } from "../../options.ts";
import { quote } from "../../wording.ts";
import { sampleName } from "../island.ts";
import {
  type Cell,
  cellAt,
  cellName,
  diagonalOf,
  HALVES_ADVICE,
  hasLabel,
  MOST_ASYMMETRY,
  type Outline,
  type Row,
  type RowSink,
  spanOf,
  type Step,
} from "../matrix.ts";
import type { MethodOptions } from "../method_options.ts";
import { type Answer, type Doubt, ScaleWatch } from "./scale.ts";

/** A square's halves are compared among this many samples, so that its rows still stream. */
const CORNER_SIZE = 100;

/** The step that asks. The steps after it see no missing cell that the options do not expect. */
export function askQuestions(options: MethodOptions): Step {
  return (outline, startNext) =>
    new Questions(outline, options, startNext(outline));
}

class Questions<Result> implements RowSink<Result> {
  readonly #outline: Outline;
  readonly #options: MethodOptions;
  readonly #next: RowSink<Result>;
  readonly #scale: ScaleWatch;
  /** The top left of a square, unless the options say which half counts. */
  readonly #corner: Float64Array[] = [];
  readonly #cornerSize: number;
  /** The first missing cell, unless the options expect some. */
  #missing: Cell | undefined;
  /** What a later step threw. */
  #refusal: InputError | undefined;

  constructor(outline: Outline, options: MethodOptions, next: RowSink<Result>) {
    this.#outline = outline;
    this.#options = options;
    this.#next = next;
    this.#scale = new ScaleWatch(outline, options);
    const hasHalves = outline.part === "square" && !options.halves;
    this.#cornerSize = hasHalves ? Math.min(outline.size, CORNER_SIZE) : 0;
  }

  add(row: Row): void {
    this.#scale.add(row);
    if (this.#options.missing === undefined && !row.hasOnlyDistances) {
      this.#missing ??= firstMissing(row, this.#outline);
    }
    if (row.index < this.#cornerSize) {
      this.#corner.push(row.cells.slice(0, this.#cornerSize));
    }
    if (!this.#missing && !this.#refusal) this.#handOn(row);
    if ((this.#missing || this.#refusal) && !this.#awaitsRows()) this.#ask();
  }

  finish(): Result {
    this.#ask();
    return this.#next.finish();
  }

  #handOn(row: Row): void {
    try {
      this.#next.add(row);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#refusal = error;
    }
  }

  #awaitsRows(): boolean {
    if (this.#scale.mayDoubt()) return true;
    if (this.#missing === undefined) return false;
    return this.#corner.length < this.#cornerSize ||
      !hasLabel(this.#missing.column, this.#outline);
  }

  /** Throws whatever stops the run, if anything does. */
  #ask(): void {
    const doubt = this.#scale.doubt();
    if (doubt) throw this.#questionOnScale(doubt);
    if (this.#refusal) throw this.#refusal;
    if (this.#missing) throw this.#questionOnMissing(this.#missing);
  }

  #questionOnMissing(missing: Cell): InputError {
    const options = this.#options;
    const fill = onlyLinks(options)
      ? `${option("missing", farFill(options))} to leave such pairs unlinked`
      : `${option("missing")} with a distance for each missing one`;
    const lines = [
      faultOfMissing(missing, this.#outline),
      `Give ${fill}, or ${option("missing", "drop")} to leave samples out.`,
    ];
    if (options.similarity === 100 && missing.missingAs === "0") {
      lines.push("Among percent identities, a 0 means no result.");
    }
    if (isExactUnasked(options)) {
      lines.push(`For measured distances, add ${option("method", "nj")}.`);
    }
    lines.push(...this.#linesOnHalves());
    return new InputError(lines.join("\n"), missing.line);
  }

  #questionOnScale({ finding, line, answers }: Doubt): InputError {
    const missing = this.#missingUnder(answers[0]);
    const lines = [finding];
    if (missing) lines.push(`Also ${faultOfMissing(missing, this.#outline)}`);
    for (const answer of answers) {
      lines.push(`${answer.condition}, give ${this.#flagsFor(answer)}.`);
    }
    if (missing) {
      lines.push(
        onlyLinks(this.#options)
          ? "That fill leaves each missing pair unlinked."
          : `To keep every sample, give ${option("missing")} with a distance ` +
            "for each missing pair instead.",
      );
    }
    lines.push(...this.#linesOnHalves());
    return new InputError(lines.join("\n"), line);
  }

  /** The answer's own flags, and those that the file needs with them. */
  #flagsFor(answer: Answer): string {
    const options = { ...this.#options, ...answer.changes };
    const flags = Object.entries(answer.changes)
      .map(([name, value]) => option(name, String(value)));
    if (this.#missingUnder(answer)) {
      const fill = onlyLinks(options) ? farFill(options) : "drop";
      flags.push(option("missing", fill));
    }
    // Similarities are measured, and an estimate is exact wherever a tree fits.
    const isMeasured = options.similarity !== "none" ||
      this.#refusal && optionsIn(draftOf(this.#refusal)).includes("method");
    if (isMeasured && isExactUnasked(options)) {
      flags.push(option("method", "nj"));
    }
    return flags.join(" ");
  }

  /** The first cell that would be missing, and unexpected, after this answer. */
  #missingUnder({ changes }: Answer): Cell | undefined {
    if (this.#options.missing !== undefined) return;
    // A 0 is missing among percentages, and a value among shares.
    if (changes.similarity === 1 && this.#missing?.missingAs === "0") return;
    const zero = changes.similarity === 100 ? this.#scale.firstZero : undefined;
    return this.#missing ?? (zero && { ...zero, missingAs: "0" });
  }

  /** Names the pair in the corner whose two cells differ most, unless they are close. */
  #linesOnHalves(): string[] {
    const corner = this.#corner;
    let largest = 0;
    let worst = { row: 0, column: 0, difference: 0 };
    for (const [row, cells] of corner.entries()) {
      for (let column = 0; column < row; column++) {
        const [cell, mirror] = [cells[column], corner[column][row]];
        const difference = Math.abs(cell - mirror);
        if (Number.isNaN(difference)) continue;
        largest = Math.max(largest, cell, mirror);
        if (difference > worst.difference) worst = { row, column, difference };
      }
    }
    if (worst.difference <= MOST_ASYMMETRY * largest) return [];
    const { labels } = this.#outline;
    const shown = (row: number, column: number): string =>
      `${cellName(row, column, labels)} = ${corner[row][column]}`;
    const { row, column } = worst;
    return [
      `The square's halves differ too: ${shown(row, column)}, but ` +
      `${shown(column, row)}.`,
      HALVES_ADVICE,
    ];
  }
}

/** Whether the result is single linkage alone, for which any far fill is as good as another. */
export function onlyLinks({ tree, linkage }: MethodOptions): boolean {
  return tree === false && linkage !== "average";
}

function isExactUnasked({ tree, method, tolerance }: MethodOptions): boolean {
  return tree !== false && method === undefined && tolerance === undefined;
}

/** A round distance past every threshold: the top similarity, or a power of ten. */
function farFill({ similarity, clusters = [] }: MethodOptions): string {
  const reach = Math.max(...[clusters].flat());
  if (typeof similarity === "number" && similarity > reach) {
    return String(similarity);
  }
  return String(10 ** Math.max(0, Math.floor(Math.log10(reach)) + 1));
}

function firstMissing(row: Row, { part }: Outline): Cell | undefined {
  const { index, cells, columns } = row;
  if (columns) {
    // A sparse row that lacks nothing has the columns 0, 1, 2 and so on.
    const column = columns.findIndex((given, at) => given !== at);
    return column < 0 ? undefined : { index, column, value: NaN };
  }
  const [first, end] = spanOf(part, row);
  for (let at = first; at < end; at++) {
    if (Number.isNaN(cells[at]) && at !== index) return cellAt(row, at);
  }
}

function faultOfMissing(cell: Cell, outline: Outline): string {
  const { index, column, missingAs } = cell;
  const [a, b] = [column, index].map((k) => sampleName(k, outline.labels));
  const written = missingAs ? quote(missingAs) : "an empty cell";
  const found = missingAs === undefined
    ? `no distance between ${a} and ${b}`
    : `a missing distance (${written}) ${placeOf(cell, outline)}`;
  return `found ${found}, wanted a number for every pair.`;
}

/** The last step: refuses a cell below 0, and takes a diagonal that is left out for 0. */
export const refuseNegatives: Step = (outline, startNext) => {
  const next = startNext(outline);
  let negative: Cell | undefined;
  return {
    add(row) {
      row.cells[diagonalOf(row)] ||= 0;
      if (!row.hasOnlyDistances) negative ??= firstNegative(row, outline);
      if (negative === undefined) return next.add(row);
      if (!hasLabel(negative.column, outline)) return;
      const found = `${negative.value} ${placeOf(negative, outline)}`;
      throw unexpected(found, "a distance that is not negative", negative.line);
    },
    finish: () => next.finish(),
  };
};

function firstNegative(row: Row, { part }: Outline): Cell | undefined {
  const { cells } = row;
  const [first, end] = spanOf(part, row);
  for (let at = first; at < end; at++) {
    if (cells[at] < 0) return cellAt(row, at);
  }
}

function placeOf({ index, column }: Cell, { labels }: Outline): string {
  const [a, b] = [column, index].map((k) => sampleName(k, labels));
  return `in column ${a} of row ${b}`;
}
