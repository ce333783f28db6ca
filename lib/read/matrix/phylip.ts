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
 *
 * Writers differ in where a name ends. Each rule for that is a naming:
 *
 *     relaxed       E_coli 0 3         the first word
 *     tabbed        E coli<tab>0 3     up to the first tab
 *     bytes         E coli K120 3      ten bytes, as in strict PHYLIP
 *     characters                       ten characters, which may be more bytes
 */
import { draftOf, InputError, unexpected } from "../../input_error.ts";
import { Labels } from "../../island/labels.ts";
import {
  columnsOf,
  emptyRow,
  type MatrixJob,
  type Row,
} from "../../island/matrix.ts";
import { option } from "../../options.ts";
import { plural, quote } from "../../wording.ts";
import { isLineEnd, skipBlanks, TAB, wordEnd } from "../bytes.ts";
import { kindOf, parseCount } from "../numbers.ts";
import type { Scanner } from "../scanner.ts";
import { CellParser, readDistances, startRow } from "./distances.ts";
import {
  doubted,
  edgeOf,
  type Layout,
  offerOf,
  type Reading,
  SHAPES,
  TESTED_ROWS,
  whichReading,
} from "./layout.ts";

/** A naming serves only where those before it cannot read the rows. */
const NAMINGS = ["relaxed", "tabbed", "bytes", "characters"] as const;
type Naming = typeof NAMINGS[number] | "none";

/** How the rows are written. */
interface Style extends Layout {
  readonly naming: Naming;
}

/** What came of reading the next few rows in one style. */
interface Trial extends Style, Reading {
  readonly rowsRead: number;
  readonly refusal?: InputError;
}

/** The rows below the count. */
interface Rows {
  readonly scanner: Scanner;
  readonly size: number;
  readonly parser: CellParser;
  /** The format, if the user gave it. */
  readonly input?: "contest" | "phylip";
}

const STRICT_LENGTH = 10;
const LETTER_A = 65;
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
  input: Rows["input"],
  layout: Layout | undefined,
  job: MatrixJob<Result>,
): Promise<Result> {
  // The contest's problem calls its samples seaside countries.
  const things = input === "contest" ? "seaside countries" : "samples";
  const size = parseCount(scanner.peekLine(), things, job.sizes, scanner.line);
  scanner.endLine(scanner.lineEnd());
  const rows = { scanner, size, parser: new CellParser(job), input };
  await awaitRow(rows, 0);
  let { style, alternative } = await findStyle(rows, layout);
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
    if (reserves.length > 0 && await scanner.awaitLine()) {
      const agrees = (other: Naming): boolean =>
        namingsAgree(scanner, style.naming, other);
      const others = reserves.filter((other) => !agrees(other));
      if (others.length > 0) {
        style = await settleNaming(rows, index, style, others);
      }
      reserves = reserves.filter(agrees);
    }
    await readRow(rows, style, index, row, labels).catch((error) => {
      throw alternative ? withOffer(error, alternative) : error;
    });
    if (index === size - 1) await requireEnd(rows);
    sink.add(row);
  }
  return sink.finish();
}

function withOffer(error: unknown, alternative: Reading): unknown {
  if (!(error instanceof InputError)) return error;
  const fault = draftOf(error).replace(/^line \d+: /, "");
  return new InputError(`${fault}\n${offerOf(alternative)}`, error.line);
}

// Finding the style

/**
 * The one style that reads the first rows, or a question. It does not move the
 * scanner. An `alternative` reads those rows too, and only the file's end can rule it out.
 */
async function findStyle(
  rows: Rows,
  layout: Layout | undefined,
): Promise<{ style: Style; alternative?: Reading }> {
  if (layout?.labels === false) return { style: { ...layout, naming: "none" } };
  const { scanner, input } = rows;
  const hasNames = layout !== undefined || input === "phylip" ||
    (input === undefined && startsWithWord(scanner));
  // A name that is a number has no space in it, so it needs no strict naming.
  const namings: readonly Naming[] = hasNames
    ? NAMINGS
    : input === "contest"
    ? ["none"]
    : ["none", "relaxed", "tabbed"];
  const trials: Trial[] = [];
  const isReading = (trial: Trial): boolean =>
    fits(trial) && (layout !== undefined || !takesDiagonalForDistances(trial));
  for (const naming of namings) {
    const labels = naming !== "none";
    for (const shape of layout ? [layout] : SHAPES) {
      const style = { ...shape, header: false, labels, naming };
      const count = shape.part === "lower" && !hasNames ? MANY_ROWS : FEW_ROWS;
      const trial = await tryStyle(rows, style, 0, count);
      // Only triangles can be mistaken for each other.
      if (shape.part === "square" && fits(trial)) return { style };
      trials.push(trial);
    }
    if (trials.some((one) => one.labels && isReading(one))) break;
  }
  // Two samples have one distance, whichever triangle holds it.
  const [named, unnamed] = [true, false].map((labels) =>
    trials.filter((one) => one.labels === labels && isReading(one))
      .slice(0, rows.size < 3 ? 1 : undefined)
  );
  // A number that may be a distance is a name only if it is whole.
  const mayBeNamed = unnamed.length === 0 ||
    named[0]?.names.every((name) => /^\d+$|\p{L}/u.test(name));
  // With no names and no diagonal, a triangle has a row fewer than with names.
  const alternative = mayBeNamed && named.length > 0
    ? unnamed.find(({ diagonal }) => !diagonal)
    : undefined;
  const readings = [...mayBeNamed ? named : [], ...unnamed]
    .filter((one) => one !== alternative);
  if (readings.length > 1) throw whichReading(readings, scanner.line);
  return {
    style: readings[0] ?? nearestStyle(trials, scanner.line),
    alternative,
  };
}

function startsWithWord(scanner: Scanner): boolean {
  const [first] = scanner.peekLine().split(/\s/, 1);
  // NumPy writes "nan" for a missing cell, as on a diagonal.
  return kindOf(first) !== "number" && first.toLowerCase() !== "nan";
}

function fits({ refusal, diagonal, edge }: Trial): boolean {
  return !refusal && (!diagonal || edge.strays === 0);
}

/** Rows that start with a word have no other reading, whatever their edge holds. */
function takesDiagonalForDistances(trial: Trial): boolean {
  const startWithWords = trial.naming === "relaxed" &&
    trial.names.every((name) => kindOf(name) === "word");
  return !trial.diagonal && trial.edge.isProved && !startWithWords;
}

/** For rows that no style reads: the style to go on with, so that the fault is named. */
function nearestStyle(trials: readonly Trial[], line: number): Style {
  const read = trials.filter(({ refusal }) => !refusal);
  // If only the diagonal is wrong, the method judges that.
  const withDiagonal = read.find(({ diagonal }) => diagonal);
  if (withDiagonal) return withDiagonal;
  if (read[0]) {
    throw doubted("a diagonal where distances belong", read[0], line);
  }
  const [first] = trials;
  if (!first.labels && first.rowsRead > 0) return first;
  // A lower triangle starts with a lone name. If names may hold spaces, any line is one.
  const telling = trials.filter(({ part, diagonal, naming, rowsRead }) =>
    rowsRead !== 1 || part !== "lower" || diagonal ||
    naming === "relaxed" || naming === "none"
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
  rows: Rows,
  index: number,
  style: Style,
  others: readonly Naming[],
): Promise<Style> {
  const { scanner, input } = rows;
  const fitting: Naming[] = [];
  for (const naming of [style.naming, ...others]) {
    const trial = await tryStyle(rows, { ...style, naming }, index, FEW_ROWS);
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
  rows: Rows,
  style: Style,
  first: number,
  count: number,
): Promise<Trial> {
  const { scanner, size, parser } = rows;
  const end = Math.min(size, first + count);
  const labels = new Labels();
  const row = emptyRow(size);
  /** Each row's distances to the first few samples that are tried. */
  const read: Float64Array[] = [];
  const refusal = await scanner.lookAhead(async () => {
    try {
      for (let index = first; index < end; index++) {
        await readRow(rows, style, index, row, labels);
        read.push(row.cells.slice(first, first + TESTED_ROWS));
      }
      if (first === 0 && end === size) await requireEnd(rows);
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  });
  const seen = Math.min(read.length, TESTED_ROWS);
  const edge = edgeOf(style, seen, (k, at) => read[k][at], parser.options);
  const names = labels.list;
  return { ...style, count: size, names, edge, rowsRead: read.length, refusal };
}

// Reading a row

/** Reads row `index`, which is next in the input, and adds its name to `names`. */
async function readRow(
  rows: Rows,
  style: Style,
  index: number,
  row: Row,
  names: Labels,
): Promise<void> {
  const { scanner, size, parser } = rows;
  const { naming, labels, part } = style;
  const [first, end] = columnsOf(style, index, size);
  // A triangle's row with no name and no distances has no line of its own.
  const isUnwritten = !labels && first === end;
  if (!isUnwritten && !scanner.hasLine()) await awaitRow(rows, index);
  startRow(row, index, scanner.line);
  if (isUnwritten) return;
  const afterName = nameEnd(scanner, naming);
  const name = labels ? scanner.text(scanner.at, afterName).trim() : "";
  if (labels) names.add(name, row.line);
  scanner.at = afterName;
  let column = readDistances(scanner, parser, row, first);
  // A row with a name may wrap onto more lines.
  while (column < end && labels) {
    if (!(scanner.hasLine() || await scanner.awaitLine())) break;
    if (startsWithName(rows)) break;
    column = readDistances(scanner, parser, row, column);
  }
  if (column === end) return;
  const which = labels ? quote(name) : index + 1;
  const kind = labels ? "a PHYLIP" : "the";
  const shape = part === "square" ? "" : ` in ${kind} ${part} triangle`;
  throw unexpected(
    `${plural(column - first, "distance")} in row ${which}`,
    `${end - first}${shape}`,
    row.line,
  );
}

/** Whether the line starts the next row, so that the one before is short and does not wrap. */
function startsWithName({ scanner, parser }: Rows): boolean {
  const { bytes, at } = scanner;
  // Digits, signs and the decimal point all come before "A" in ASCII.
  if (bytes[at] < LETTER_A) return false;
  const word = scanner.text(at, wordEnd(bytes, at));
  // Some tools write "inf" for a distance, and it is to be refused as one.
  return parser.kindOf(word) === "word" && word.toLowerCase() !== "inf";
}

async function awaitRow({ scanner, size }: Rows, index: number): Promise<void> {
  if (await scanner.awaitLine()) return;
  const found = `the end of the input after ${plural(index, "row")}`;
  throw unexpected(found, plural(size, "row"), scanner.line);
}

async function requireEnd({ scanner, size }: Rows): Promise<void> {
  if (!await scanner.awaitLine()) return;
  const found = `an extra row, ${quote(scanner.peekLine())}`;
  throw unexpected(found, `only ${plural(size, "row")}`, scanner.line);
}

/** Whether two namings give the current line the same name. */
function namingsAgree(scanner: Scanner, a: Naming, b: Naming): boolean {
  const after = (naming: Naming): number =>
    skipBlanks(scanner.bytes, nameEnd(scanner, naming));
  return after(a) === after(b);
}

/** The offset at which the name ends. The scanner must be at a line's start. */
function nameEnd({ bytes, at }: Scanner, naming: Naming): number {
  if (naming === "none") return at;
  if (naming === "relaxed") return wordEnd(bytes, skipBlanks(bytes, at));
  if (naming === "tabbed") {
    at = skipBlanks(bytes, at);
    while (bytes[at] !== TAB && !isLineEnd(bytes[at])) at++;
    return at;
  }
  for (let n = 0; n < STRICT_LENGTH && !isLineEnd(bytes[at]); n++) {
    // In UTF-8, each byte of a character but its first has the form 10xxxxxx.
    do at++; while (naming === "characters" && (bytes[at] & 0xc0) === 0x80);
  }
  return at;
}
