/** Tells a matrix's format from how it starts, and names what is no matrix. */
import { InputError } from "../../input_error.ts";
import { isNumber } from "../numbers.ts";
import type { Scanner } from "../scanner.ts";
import { hasSeparators, peekSample } from "../sample.ts";
import { skipComments } from "./counted/counted.ts";

/** What to do with sequences, and with a tree. */
export const ADVICE = {
  sequences: "Work out their distances first, as with snp-dists or mash dist.",
  tree: "It is a tree already: open it in a tree viewer.",
} as const;

const OTHER_FILES: readonly [start: RegExp, name: string, advice: string][] = [
  [/^>.*\n\s*[a-z*?.-]+ *\n/i, "FASTA sequences", ADVICE.sequences],
  [
    /^\d+[ \t]+0*[1-9]\d*(?:[ \t]+[a-z ]+)?[ \t]*\n\s*\S.*[a-z*?-]{2}[ \t]*\n/i,
    "a PHYLIP alignment",
    ADVICE.sequences,
  ],
  [
    /^(?:\[.*?\]\s*)?\((?:\(|[^\n]*:\d|[^]*\)[^,;\n]*;\s*$|\s*\n)/,
    "Newick",
    ADVICE.tree,
  ],
  [/^#mega\b/i, "a MEGA file", "Have MEGA export its distances as CSV."],
];

/** The refusal of a file of another kind. */
export function notDistances(
  name: string,
  advice: string,
  line?: number,
): InputError {
  return new InputError(`found ${name}, wanted distances. ${advice}`, line);
}

/** Looks at the first lines, without moving. */
export async function detectMatrix(
  scanner: Scanner,
): Promise<"counted" | "nexus" | "table"> {
  const first = scanner.peekLine();
  if (/^#nexus\b/i.test(first)) return "nexus";
  // A lone 0 is the first row of a triangle.
  if (isNumber(first) && Number(first) !== 0) return "counted";
  const sample = await peekSample(scanner);
  const other = OTHER_FILES.find(([start]) => start.test(sample.trimStart()));
  if (other) throw notDistances(other[1], other[2], scanner.line);
  const below = await scanner.lookAhead(() => skipComments(scanner));
  if (first.startsWith("#") && isNumber(below)) return "counted";
  // NumPy and R part cells with spaces.
  const isSpaced = /^\S+ +\S+ +\S/.test(below) ||
    /^[\d.]+\s+[\d.]+\s+\d/.test(sample);
  return isSpaced || hasSeparators(sample) ? "table" : "counted";
}
