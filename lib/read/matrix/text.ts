/**
 * Tells a matrix's format from how its text starts, and reads it:
 *
 * - NEXUS starts with `#NEXUS`.
 * - PHYLIP starts with a count of the samples, alone on its line, perhaps below
 *   comments or a title. So does the contest's format, which has no names.
 * - Anything else is a table, unless it is known to be no matrix at all. A table
 *   is handed back to the caller, since its parser is a package that the other
 *   formats need not wait for.
 */
import { InputError, unexpected } from "../../input_error.ts";
import type { MatrixJob } from "../../island/matrix.ts";
import { USUAL_TOPS } from "../../island/prepare/scale.ts";
import { kindOf } from "../numbers.ts";
import { hasSeparators, peekOpening } from "../opening.ts";
import type { Scanner } from "../scanner.ts";
import type { MatrixForm } from "./form.ts";
import type { Layout } from "./layout.ts";
import { readPhylip } from "./phylip.ts";

/** The values of the `input` option that this file reads. */
export const TEXT_FORMATS = ["contest", "phylip", "nexus"] as const;

/** What to tell a user who brings sequences or a tree in place of distances. */
export const ADVICE = {
  sequences: "Work out their distances first, as with snp-dists or mash dist.",
  tree: "It is a tree already: open it in a tree viewer.",
} as const;

/** Files that people bring by mistake, each known by how it starts. */
const OTHER_FILES = [
  {
    // Such as ">seq1" above "ACGT".
    start: /^>.*\n\s*[a-z*?.-]+ *\n/i,
    name: "FASTA sequences",
    advice: ADVICE.sequences,
  },
  {
    // Two counts and then a line that ends in letters: "5 42" above "a ACGT".
    // Options may follow the counts, as in "5 42 I", but "5 42 NA" is a row.
    start:
      /^\d+[ \t]+0*[1-9]\d*(?:[ \t]+(?!na)[a-z ]+)?[ \t]*\n\s*\S.*[a-z*?-]{2}[ \t]*\n/i,
    name: "a PHYLIP alignment",
    advice: ADVICE.sequences,
  },
  {
    // After any [comment], one of "((", "(a:1", "(a,b);" or a lone "(".
    start: /^(?:\[.*?\]\s*)?\((?:\(|[^\n]*:\d|[^]*\)[^,;\n]*;\s*$|\s*\n)/,
    name: "Newick",
    advice: ADVICE.tree,
  },
  {
    start: /^#mega\b/i,
    name: "a MEGA file",
    advice: "Have MEGA export its distances as CSV.",
  },
] as const;

const COUNT = /^\+?0*[1-9]\d*$/;
const DETECTION_ROWS = 8;
/** What a diagonal holds, among distances and among similarities. */
const DIAGONALS = [0, ...USUAL_TOPS];

/**
 * Reads the matrix for the job, in one pass. The scanner must be on the first
 * line that is not blank. If the text is a table, it calls `readTable` with the
 * scanner still there.
 */
export async function readMatrixText<Result>(
  scanner: Scanner,
  { input, layout, column, names }: MatrixForm,
  job: MatrixJob<Result>,
  readTable: () => Promise<Result>,
): Promise<Result> {
  const isPairs = input === "pairs" || column !== undefined || names;
  if (input === "table" || isPairs) return await readTable();
  // Detection skips the comments above a count, but a given format is not
  // detected, so they are skipped here.
  while (input && input !== "nexus" && scanner.peekLine().startsWith("#")) {
    scanner.endLine(scanner.lineEnd());
    if (!await scanner.awaitLine()) throw unexpected("only comments", "data");
  }
  const kind = input ?? await detectMatrix(scanner, layout);
  if (kind === "table") return await readTable();
  if (kind === "nexus") {
    return (await import("./nexus.ts")).readNexus(scanner, job);
  }
  const given = input === undefined ? undefined : kind;
  return await readPhylip(scanner, given, layout, job);
}

/** The refusal of a file of another kind. */
export function notDistances(
  name: string,
  advice: string,
  line?: number,
): InputError {
  return new InputError(`found ${name}, wanted distances. ${advice}`, line);
}

/**
 * The format of the text, judged by its first lines. Refuses a file of another
 * kind. It moves the scanner only to pass any remarks above a count.
 */
async function detectMatrix(
  scanner: Scanner,
  layout?: Layout,
): Promise<"phylip" | "nexus" | "table"> {
  if (/^#nexus\b/i.test(scanner.peekLine())) return "nexus";
  if (layout?.header) return "table";
  const opening = (await peekOpening(scanner)).trimStart();
  const other = OTHER_FILES.find(({ start }) => start.test(opening));
  if (other) throw notDistances(other.name, other.advice, scanner.line);

  const lines = opening.trimEnd().split(/\s*\n\s*/);
  const remarkCount = lines.findIndex((line) => !isRemark(line));
  if (remarkCount < 0) {
    // For a text with no digit at all, the PHYLIP reader has the plainest
    // refusal: "wanted the number of samples".
    return layout || /\d/.test(opening) ? "table" : "phylip";
  }
  const [first, ...below] = lines.slice(remarkCount);
  const mayBeCount = COUNT.test(first) &&
    (remarkCount === 0 || below.length > 0);
  const isTable = !mayBeCount || startWithHeader(below, Number(first)) ||
    await startsTriangle(scanner, remarkCount, Number(first), below);
  if (isTable) return "table";
  await skipLines(scanner, remarkCount);
  return "phylip";
}

/**
 * Whether the line is a comment, or may be a title: it has no separator but spaces,
 * and starts with a letter or ends in no digit. A row such as `a 0 3 4` passes too.
 */
function isRemark(line: string): boolean {
  if (line.startsWith("#")) return true;
  return !hasSeparators(line) && /^\p{L}|\D$/u.test(line);
}

/**
 * Whether the lines below a count are a row of that many names, and then a row of
 * as many numbers. PHYLIP has no header, so the count is then a table's title.
 */
function startWithHeader(lines: readonly string[], count: number): boolean {
  const [header = [], row = []] = lines.slice(0, 2).map((line) =>
    line.split(/[\s,;]+/).filter(Boolean)
  );
  // Only the start of a long line is seen.
  const fewest = Math.max(2, Math.min(count, DETECTION_ROWS));
  return header.length >= fewest &&
    header.every((cell) => kindOf(cell) === "word") &&
    row.filter((cell) => kindOf(cell) === "number").length >= fewest;
}

/**
 * Whether a lone number is no `count`, but the first cell of a table's
 * lower triangle. The rows below it then have two cells, three cells and so on.
 * So do PHYLIP's, if they have numbers for names and end in their diagonal:
 *
 *     a table        PHYLIP
 *     3              3
 *     4 5            1 0
 *     6 7 8          2 5 0
 *                    3 7 8 0
 */
async function startsTriangle(
  scanner: Scanner,
  remarkCount: number,
  count: number,
  below: readonly string[],
): Promise<boolean> {
  const split = (separator: string | RegExp): string[][] =>
    below.slice(0, DETECTION_ROWS).map((line) => line.split(separator));
  if (growByOne(split(",")) || growByOne(split(";"))) return true;
  // Bars and blanks also stand in PHYLIP, as in `gi|123 0`, so the cells must be values.
  const rows = [split("|"), split(/\s+/)].find((rows) =>
    growByOne(rows) && rows.flat().every(isValue)
  );
  if (!rows) return false;
  const endInDiagonal = DIAGONALS.some((diagonal) =>
    rows.every((cells) => Number(cells.at(-1)) === diagonal)
  );
  // A lone 1 is a similarity on the diagonal, since one sample has no distances.
  if (!endInDiagonal || count === 1) return true;
  // No diagonal holds a larger number, so it is a count unless the file is plainly too short.
  if (count > 100) return rows.length < DETECTION_ROWS;
  // Any other is a count only if exactly that many rows follow.
  const lines = remarkCount + 1 + count;
  return await scanner.lookAhead(() => skipLines(scanner, lines + 1)) !== lines;
}

/** Whether there are rows, and they have two cells, three cells and so on. */
function growByOne(rows: readonly string[][]): boolean {
  return rows.length > 0 && rows.every(({ length }, at) => length === at + 2);
}

function isValue(cell: string): boolean {
  return ["number", "missing"].includes(kindOf(cell.trim()));
}

/** Moves past up to `count` lines that are not blank. Returns how many. */
async function skipLines(scanner: Scanner, count: number): Promise<number> {
  let skipped = 0;
  for (; await scanner.awaitLine() && skipped < count; skipped++) {
    scanner.endLine(scanner.lineEnd());
  }
  return skipped;
}
