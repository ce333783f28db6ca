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
import { TOO_LARGE } from "../../limits.ts";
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
  spanOf,
  type Step,
} from "../matrix.ts";
import { needsOnlyLinks, type Settings } from "../method_options.ts";
import {
  type Answer,
  type Doubt,
  hintsOnThreshold,
  ScaleWatch,
} from "./scale.ts";

/** A square's halves are compared among this many samples, so that its rows still stream. */
const CORNER_SIZE = 100;

/** What the rows so far have shown. */
interface Evidence {
  readonly outline: Outline;
  readonly scale: ScaleWatch;
  /** The top left of a square, unless the options say which half counts. */
  readonly corner: Float64Array[];
  /** The first missing cell, unless the options expect some. */
  missing?: Cell;
  /** What a later step threw. */
  refusal?: InputError;
}

/** The step that asks. The steps after it see no missing cell that the options do not expect. */
export function askQuestions(settings: Settings): Step {
  return (outline, startNext) => {
    const next = startNext(outline);
    const scale = new ScaleWatch(outline, settings);
    const seen: Evidence = { outline, scale, corner: [] };
    const hasHalves = outline.part === "square" && !settings.halves;
    const cornerSize = hasHalves ? Math.min(outline.size, CORNER_SIZE) : 0;

    /** Whether later rows may still add to the message. */
    function awaitsRows({ missing, corner }: Evidence): boolean {
      if (scale.mayDoubt()) return true;
      if (missing === undefined) return false;
      return corner.length < cornerSize || !hasLabel(missing.column, outline);
    }

    return {
      add(row) {
        scale.add(row);
        if (settings.missing === undefined && !row.hasOnlyDistances) {
          seen.missing ??= firstMissing(row, outline);
        }
        if (row.index < cornerSize) {
          seen.corner.push(row.cells.slice(0, cornerSize));
        }
        if (!isStopped(seen)) seen.refusal = refusalOf(() => next.add(row));
        if (isStopped(seen) && !awaitsRows(seen)) ask(seen, settings);
      },
      finish() {
        ask(seen, settings);
        return next.finish();
      },
    };
  };
}

function isStopped({ missing, refusal }: Evidence): boolean {
  return missing !== undefined || refusal !== undefined;
}

function refusalOf(step: () => void): InputError | undefined {
  try {
    step();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Throws whatever stops the run, if anything does. */
function ask(seen: Evidence, settings: Settings): void {
  const question = (lines: string[], line?: number): InputError =>
    new InputError([...lines, ...linesOnHalves(seen)].join("\n"), line);
  const { scale, refusal, missing, outline } = seen;
  const doubt = scale.doubt();
  if (doubt) throw question(linesOnScale(doubt, seen, settings), doubt.line);
  if (refusal) throw refusal;
  if (missing) {
    throw question(linesOnMissing(missing, outline, settings), missing.line);
  }
}

function linesOnMissing(
  missing: Cell,
  outline: Outline,
  settings: Settings,
): string[] {
  const far = farFill(settings);
  const fill = far
    ? `${option("missing", far)} to leave such pairs unlinked`
    : `${option("missing")} with a distance for each missing one`;
  const lines = [
    faultOfMissing(missing, outline),
    `Give ${fill}, or ${option("missing", "drop")} to leave samples out.`,
  ];
  if (settings.top === 100 && missing.missingAs === "0") {
    lines.push("Among percent identities, a 0 means no result.");
  }
  if (isExactUnasked(settings)) {
    lines.push(`For measured distances, add ${option("method", "nj")}.`);
  }
  return [...lines, ...hintsOnThreshold(settings).map((hint) => `${hint}.`)];
}

function linesOnScale(
  { finding, answers }: Doubt,
  { outline, scale, missing, refusal }: Evidence,
  settings: Settings,
): string[] {
  /** The first cell that would be missing, and unexpected, after this answer. */
  function missingUnder({ similarity }: Answer): Cell | undefined {
    if (settings.missing !== undefined) return;
    // A 0 is missing among percentages, and a value among shares.
    if (similarity === 1 && missing?.missingAs === "0") return;
    const zero = similarity === 100 ? scale.firstZero : undefined;
    return missing ?? (zero && { ...zero, missingAs: "0" });
  }

  /** The answer's own flags, and those that the file needs with them. */
  function flagsFor(answer: Answer): string {
    const flags = Object.entries(answer)
      .map(([name, value]) => option(name, String(value)));
    if (missingUnder(answer)) {
      const thresholds = answer.clusters ?? settings.thresholds;
      const fill = farFill({ ...settings, ...answer, thresholds });
      flags.push(option("missing", fill ?? "drop"));
    }
    // Similarities are measured, and an estimate is exact wherever a tree fits.
    const suggestsEstimate = answer.similarity !== "none" ||
      refusal && optionsIn(draftOf(refusal)).includes("method");
    if (suggestsEstimate && isExactUnasked(settings)) {
      flags.push(option("method", "nj"));
    }
    return flags.join(" ");
  }

  const offers = Object.entries(answers)
    .map(([condition, answer]) => `${condition}, give ${flagsFor(answer)}.`);
  const cell = missingUnder(Object.values(answers)[0]);
  if (cell === undefined) return [finding, ...offers];
  const onFill = farFill(settings)
    ? "That fill leaves each missing pair unlinked."
    : `To keep every sample, give ${option("missing")} with a distance ` +
      "for each missing pair instead.";
  return [finding, `Also ${faultOfMissing(cell, outline)}`, ...offers, onFill];
}

/** Names the pair in the corner whose two cells differ most, unless they are close. */
function linesOnHalves({ corner, outline }: Evidence): string[] {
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
  const { row, column, difference } = worst;
  if (difference <= MOST_ASYMMETRY * largest) return [];
  const [cell, mirror] = [[row, column], [column, row]]
    .map(([a, b]) => `${cellName(a, b, outline.labels)} = ${corner[a][b]}`);
  const finding = `The square's halves differ too: ${cell}, but ${mirror}.`;
  return [finding, HALVES_ADVICE];
}

function isExactUnasked({ tree, method, tolerance }: Settings): boolean {
  return tree === "needed" && method === undefined && tolerance === undefined;
}

/** A fill that only leaves pairs unlinked, if one does: the top similarity, or a power of ten. */
function farFill(settings: Settings): string | undefined {
  const { similarity, thresholds } = settings;
  const reach = Math.max(...thresholds);
  const fill = typeof similarity === "number" && similarity > reach
    ? similarity
    : 10 ** Math.max(0, Math.floor(Math.log10(reach)) + 1);
  if (needsOnlyLinks(settings) && fill < TOO_LARGE) return String(fill);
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
