/**
 * Tells a matrix's format from how it starts. NEXUS says so. PHYLIP and the
 * contest's format start with a count, perhaps below comments or a title.
 * Anything else is a table, unless it is known to be no matrix at all.
 */
import { InputError } from "../../input_error.ts";
import { hasSeparators, peekSample } from "../sample.ts";
import type { Scanner } from "../scanner.ts";
import { isFigure, isWord } from "../table/decimal_mark.ts";
import type { Layout } from "./layout/layout.ts";

/** What to do with sequences, and with a tree. */
export const ADVICE = {
  sequences: "Work out their distances first, as with snp-dists or mash dist.",
  tree: "It is a tree already: open it in a tree viewer.",
} as const;

/** Files that people bring by mistake, each known by how it starts. */
const OTHER_FILES = [
  {
    // A line after >, and then a line of letters.
    start: /^>.*\n\s*[a-z*?.-]+ *\n/i,
    name: "FASTA sequences",
    advice: ADVICE.sequences,
  },
  {
    // Two counts, and then a line that ends in letters.
    start:
      /^\d+[ \t]+0*[1-9]\d*(?:[ \t]+(?!na)[a-z ]+)?[ \t]*\n\s*\S.*[a-z*?-]{2}[ \t]*\n/i,
    name: "a PHYLIP alignment",
    advice: ADVICE.sequences,
  },
  {
    // A bracket, and then another, a length, the last semicolon or a new line.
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
const TESTED_ROWS = 8;
/** What a diagonal holds, among distances and among similarities. */
const DIAGONALS = [0, 1, 100];

/** The refusal of a file of another kind. */
export function notDistances(
  name: string,
  advice: string,
  line?: number,
): InputError {
  return new InputError(`found ${name}, wanted distances. ${advice}`, line);
}

/** Looks at the first lines. It moves only past a title or comments above a count. */
export async function detectMatrix(
  scanner: Scanner,
  layout?: Layout,
): Promise<"phylip" | "nexus" | "table"> {
  if (/^#nexus\b/i.test(scanner.peekLine())) return "nexus";
  if (layout?.header) return "table";
  const sample = (await peekSample(scanner)).trimStart();
  const other = OTHER_FILES.find(({ start }) => start.test(sample));
  if (other) throw notDistances(other.name, other.advice, scanner.line);

  const lines = sample.trimEnd().split(/\s*\n\s*/);
  const top = lines.findIndex((line) => !isRemark(line));
  if (top < 0) {
    // With no digit at all, "wanted the number of samples" is the plainest refusal.
    return layout || /\d/.test(sample) ? "table" : "phylip";
  }
  const [first, ...below] = lines.slice(top);
  const mayBeCount = COUNT.test(first) && (top === 0 || below.length > 0);
  if (!mayBeCount || await startsTriangle(scanner, top, first, below)) {
    return "table";
  }
  await skipLines(scanner, top);
  return "phylip";
}

/** A comment, or a title: it is no row of a table, and ends in no number. */
function isRemark(line: string): boolean {
  return line.startsWith("#") || (!hasSeparators(line) && /\D$/.test(line));
}

/**
 * Whether a lone number is the first cell of a table's lower triangle: the next
 * rows have two cells, three cells and so on. Rows that start with numbers for
 * names and end in their diagonal do too, and then it counts them exactly.
 */
async function startsTriangle(
  scanner: Scanner,
  top: number,
  first: string,
  below: readonly string[],
): Promise<boolean> {
  const split = (separator: string | RegExp): string[][] =>
    below.slice(0, TESTED_ROWS).map((line) => line.split(separator));
  const areSteps = (rows: string[][]): boolean =>
    rows.length > 0 && rows.every(({ length }, at) => length === at + 2);
  const areNumbers = (rows: string[][]): boolean =>
    !rows.flat().some((cell) => isWord(cell.trim()) && !isFigure(cell));
  if (areSteps(split(",")) || areSteps(split(";"))) return true;
  // A name may hold bars, as gi|123 does.
  if (areSteps(split("|")) && areNumbers(split("|"))) return true;
  const spaced = split(/\s+/);
  if (!areSteps(spaced) || !areNumbers(spaced)) return false;
  const ends = spaced.map((cells) => Number(cells.at(-1)));
  const endInDiagonal = DIAGONALS.some((one) =>
    ends.every((end) => end === one)
  );
  const count = Number(first);
  if (!endInDiagonal || count === 1) return true;
  // A first cell of 100 may be the diagonal too, so the lines are counted.
  if (count > 100) return spaced.length < TESTED_ROWS;
  const lines = await scanner.lookAhead(() =>
    skipLines(scanner, top + count + 2)
  );
  return lines !== top + count + 1;
}

/** Moves past so many lines that are not blank, and returns how many there were. */
async function skipLines(scanner: Scanner, count: number): Promise<number> {
  let skipped = 0;
  for (; await scanner.awaitLine() && skipped < count; skipped++) {
    scanner.endLine(scanner.lineEnd());
  }
  return skipped;
}
