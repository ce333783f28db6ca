/**
 * Reads a matrix that starts with a count of its samples:
 *
 *     PHYLIP        the contest's format
 *     3             3
 *     a 0 3 4       0 3 4
 *     b 3 0 5       3 0 5
 *     c 4 5 0       4 5 0
 *
 * The count and the rows' lengths nearly always leave one shape. Where a row
 * starts with a number, that may be a name or a distance, so both are tried. If
 * two readings are left, the user is asked.
 */
import { InputError } from "../../input_error.ts";
import { Labels } from "../../island/labels.ts";
import {
  type CellOptions,
  emptyRow,
  type MatrixJob,
} from "../../island/matrix.ts";
import { option } from "../../options.ts";
import { parseCount } from "../numbers.ts";
import type { Scanner } from "../scanner.ts";
import { kindOf } from "../table/cell_kinds.ts";
import { CellParser } from "./distances.ts";
import {
  doubted,
  edgeOf,
  type Layout,
  type Reading,
  type Shape,
  SHAPES,
  TESTED_ROWS,
  whichReading,
} from "./layout.ts";
import {
  type Naming,
  NAMINGS,
  namingsAgree,
  RowReader,
  type RowStyle,
} from "./phylip_row.ts";

/** What the user has said of the rows. Whatever is left out is detected. */
export interface PhylipChoice {
  readonly input?: "contest" | "phylip";
  readonly layout?: Layout;
}

/** What came of reading the next few rows in one style. */
interface Trial extends Reading {
  readonly layout: RowStyle;
  readonly rowsRead: number;
  readonly refusal?: InputError;
}

const FEW_ROWS = 4;
/**
 * These start alike, and only the number of rows tells them apart. So lower
 * triangles that start with a number are tried on this many.
 *
 *     lower     lower,labels
 *     3         3
 *     7         7
 *     8 9       8 5
 *               9 6 4
 */
const MANY_ROWS = 1000;

/**
 * Reads the matrix for the job. The scanner must be on the count's line. The
 * rows stream, in O(n) memory.
 */
export async function readPhylip<Result>(
  scanner: Scanner,
  choice: PhylipChoice,
  job: MatrixJob<Result>,
): Promise<Result> {
  // The contest's problem calls its samples seaside countries.
  const things = choice.input === "contest" ? "seaside countries" : "samples";
  const size = parseCount(scanner.peekLine(), things, job.sizes, scanner.line);
  scanner.endLine(scanner.lineEnd());
  const reader = new RowReader(scanner, size, new CellParser(job));
  await reader.awaitRow(0);
  let style = await findStyle(reader, choice, job);
  // The first name with a space in it can come on any row. So the later namings
  // are kept in reserve, for as long as they give each row the same name.
  let reserves = style.naming === "none"
    ? []
    : NAMINGS.slice(NAMINGS.indexOf(style.naming) + 1);
  const labels = new Labels();
  const sink = job.start({
    size,
    part: style.part,
    labels: style.labels ? labels.list : undefined,
  });
  const row = emptyRow(size);
  for (let index = 0; index < size; index++) {
    if (reserves.length > 0) {
      await reader.awaitRow(index);
      const agrees = (other: Naming): boolean =>
        namingsAgree(scanner, style.naming, other);
      const others = reserves.filter((other) => !agrees(other));
      if (others.length > 0) {
        style = await settleNaming(reader, index, style, others, choice, job);
      }
      reserves = reserves.filter(agrees);
    }
    await reader.read(style, index, row, labels);
    if (index === size - 1) await reader.requireEnd();
    sink.add(row);
  }
  return sink.finish();
}

/** The one style that reads the first rows, or a question. It does not move the scanner. */
async function findStyle(
  reader: RowReader,
  { input, layout }: PhylipChoice,
  options: CellOptions,
): Promise<RowStyle> {
  if (layout?.labels === false) return { ...layout, naming: "none" };
  const { scanner } = reader;
  const hasNames = layout !== undefined || input === "phylip" ||
    (input === undefined && startsWithWord(scanner));
  // A name that is a number has no space in it, so it needs no strict naming.
  const namings: readonly Naming[] = hasNames
    ? NAMINGS
    : input === "contest"
    ? ["none"]
    : ["none", "relaxed", "tabbed"];
  const shapes: readonly Shape[] = layout ? [layout] : SHAPES;
  const trials: Trial[] = [];
  const isReading = (trial: Trial): boolean =>
    fits(trial) && (layout !== undefined || !takesDiagonalForDistances(trial));
  for (const naming of namings) {
    const labels = naming !== "none";
    for (const shape of shapes) {
      const style = { ...shape, header: false, labels, naming };
      const rows = shape.part === "lower" && !hasNames ? MANY_ROWS : FEW_ROWS;
      const trial = await tryStyle(reader, style, 0, rows, options);
      // Only triangles can be mistaken for each other.
      if (shape.part === "square" && fits(trial)) return style;
      trials.push(trial);
    }
    if (trials.some((one) => one.layout.labels && isReading(one))) break;
  }
  const readings = distinct(trials.filter(isReading), reader.size);
  if (readings.length > 1) throw whichReading(readings, scanner.line);
  return readings[0]?.layout ?? nearestStyle(trials, scanner.line);
}

function startsWithWord(scanner: Scanner): boolean {
  const [first] = scanner.peekLine().split(/\s/, 1);
  // NumPy writes "nan" for a missing cell, as on a diagonal.
  return kindOf(first) !== "number" && first.toLowerCase() !== "nan";
}

function fits({ layout, refusal, edge }: Trial): boolean {
  return !refusal && (!layout.diagonal || edge.strays === 0);
}

/** Rows that start with a word have no other reading, whatever their edge holds. */
function takesDiagonalForDistances({ layout, edge, names }: Trial): boolean {
  const startWithWords = layout.naming === "relaxed" &&
    names.every((name) => kindOf(name) === "word");
  return !layout.diagonal && edge.isProved && !startWithWords;
}

/** Leaves out each reading that another makes needless. */
function distinct(readings: readonly Trial[], size: number): Trial[] {
  // Two samples have one distance, whichever triangle holds it.
  const named = readings.filter(({ layout }) => layout.labels)
    .slice(0, size < 3 ? 1 : undefined);
  const unnamed = readings.filter(({ layout }) => !layout.labels)
    .slice(0, size < 3 ? 1 : undefined);
  if (named.length === 0 || unnamed.length === 0) return [...named, ...unnamed];
  // A number that may be a distance is a name only if it is whole.
  if (!named[0].names.every((name) => /^\d+$|\p{L}/u.test(name))) {
    return unnamed;
  }
  // With no names and no diagonal, a triangle has a row fewer. If the trials did
  // not get that far, the reader will refuse such a file at its end.
  return [...named, ...unnamed.filter(({ layout }) => layout.diagonal)];
}

/** For rows that no style reads: the style to go on with, so that the fault is named. */
function nearestStyle(trials: readonly Trial[], line: number): RowStyle {
  const read = trials.filter(({ refusal }) => !refusal);
  // If only the diagonal is wrong, the method judges that.
  const withDiagonal = read.find(({ layout }) => layout.diagonal);
  if (withDiagonal) return withDiagonal.layout;
  if (read[0]) {
    throw doubted("a diagonal where distances belong", read[0], line);
  }
  const [first] = trials;
  if (!first.layout.labels && first.rowsRead > 0) return first.layout;
  // A lower triangle starts with a lone name. If names may hold spaces, any line is one.
  const telling = trials.filter(({ layout, rowsRead }) =>
    rowsRead !== 1 || layout.part !== "lower" || layout.diagonal ||
    layout.naming === "relaxed" || layout.naming === "none"
  );
  const lineOf = ({ refusal }: Trial): number => refusal?.line ?? 0;
  throw telling.reduce((a, b) => lineOf(b) > lineOf(a) ? b : a, first).refusal;
}

/**
 * The style for the rows from `index` on, where the `others` disagree with its
 * naming. It takes the first naming that reads the next rows, and keeps the
 * present one if none does.
 */
async function settleNaming(
  reader: RowReader,
  index: number,
  style: RowStyle,
  others: readonly Naming[],
  { input }: PhylipChoice,
  options: CellOptions,
): Promise<RowStyle> {
  const { scanner } = reader;
  const fitting: Naming[] = [];
  for (const naming of [style.naming, ...others]) {
    const tried = { ...style, naming };
    const trial = await tryStyle(reader, tried, index, FEW_ROWS, options);
    if (fits(trial)) fitting.push(naming);
  }
  const [naming = style.naming] = fitting;
  const isInDoubt = naming === "bytes" && fitting.includes("characters") &&
    !namingsAgree(scanner, naming, "characters");
  if (isInDoubt && input !== "phylip") {
    throw new InputError(
      "the name may have 10 bytes or 10 characters, and the file reads both " +
        `ways.\nFor PHYLIP's own 10 bytes, give ${option("input", "phylip")}` +
        "\nFor 10 characters, put a space after each name.",
      scanner.line,
    );
  }
  return { ...style, naming };
}

/** Tries a style on up to `count` rows from row `first`, which is next in the input and stays so. */
async function tryStyle(
  reader: RowReader,
  style: RowStyle,
  first: number,
  count: number,
  options: CellOptions,
): Promise<Trial> {
  const { scanner, size } = reader;
  const end = Math.min(size, first + count);
  const labels = new Labels();
  const row = emptyRow(size);
  /** Each row's distances to the first few samples that are tried. */
  const rows: Float64Array[] = [];
  const refusal = await scanner.lookAhead(async () => {
    try {
      for (let index = first; index < end; index++) {
        await reader.read(style, index, row, labels);
        rows.push(row.cells.slice(first, first + TESTED_ROWS));
      }
      if (first === 0 && end === size) await reader.requireEnd();
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  });
  const seen = Math.min(rows.length, TESTED_ROWS);
  const edge = edgeOf(style, seen, (k, column) => rows[k][column], options);
  const names = labels.list;
  return { layout: style, size, names, edge, rowsRead: rows.length, refusal };
}
