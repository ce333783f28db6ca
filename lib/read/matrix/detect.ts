/** Tells a matrix's format from how it starts, and names what is no matrix. */
import { InputError } from "../../input_error.ts";
import { hasSeparators, peekSample } from "../sample.ts";
import type { Scanner } from "../scanner.ts";
import { isWord } from "../table/decimal_mark.ts";
import type { Layout } from "./layout/layout.ts";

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

/** Looks at the first lines. It moves only past a title or comments above a count. */
export async function detectMatrix(
  scanner: Scanner,
  layout?: Layout,
): Promise<"phylip" | "nexus" | "table"> {
  if (/^#nexus\b/i.test(scanner.peekLine())) return "nexus";
  if (layout?.header) return "table";
  const sample = await peekSample(scanner);
  const other = OTHER_FILES.find(([start]) => start.test(sample.trimStart()));
  if (other) throw notDistances(other[1], other[2], scanner.line);
  const lines = sample.trim().split(/\s*\n\s*/);
  const top = lines.findIndex((line) =>
    !/^#|^[^,;|\t]*\D$/.test(line) || hasSeparators(line) && line[0] !== "#"
  );
  if (top >= 0 && isCount(lines.slice(top), top > 0)) {
    for (let line = 0; line < top; line++) {
      scanner.endLine(scanner.lineEnd());
      await scanner.awaitLine();
    }
    return "phylip";
  }
  return layout || top >= 0 || /\d/.test(sample) ? "table" : "phylip";
}

/** A lone number is a count, unless it is the tip of a table's lower triangle. */
function isCount(
  [first, ...rest]: readonly string[],
  hasTitle: boolean,
): boolean {
  if (!/^\+?0*[1-9]\d*$/.test(first) || (hasTitle && rest.length === 0)) {
    return false;
  }
  const next = rest.slice(0, 8);
  return ![",", ";", "|", /\s+/].some((separator) => {
    const rows = next.map((line) =>
      line.split(separator).map((cell) => cell.trim())
    );
    const ends = new Set(rows.map((cells) => Number(cells.at(-1))));
    const isSpaced = separator instanceof RegExp;
    const hasDiagonal = isSpaced && ends.size === 1 && [0, 1, 100].some((own) =>
      ends.has(own)
    ) &&
      rows.length >= Math.max(2, Math.min(8, Number(first)));
    return rows.length > 0 && !hasDiagonal &&
      rows.every((cells, at) =>
        cells.length === at + 2 &&
        cells.slice(isSpaced || separator === "|" ? 0 : 1).every((cell) =>
          !isSpaced && separator !== "|" || !isWord(cell)
        )
      );
  });
}
