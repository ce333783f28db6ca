/**
 * Reads a NEXUS file's commands up to its matrix of distances. A command ends
 * in a semicolon, and belongs to the block that the last `BEGIN` opened:
 *
 *     #NEXUS
 *     BEGIN TAXA; DIMENSIONS NTAX=2; TAXLABELS a b; END;
 *     BEGIN DISTANCES;
 *       FORMAT TRIANGLE=LOWER;
 *       MATRIX a 0 b 3 0;
 *     END;
 */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import type { MatrixJob, Part, Sizes } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { quote } from "../../../wording.ts";
import { checkedCount, parseCount } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { ADVICE, notDistances } from "../detect.ts";
import type { MatrixStyle } from "./cells.ts";
import { readMatrixCommand } from "./matrix_command.ts";
import { Tokens } from "./tokens.ts";

const PARTS = new Map<string, Part>([
  ["lower", "lower"],
  ["upper", "upper"],
  ["both", "square"],
]);

/** What the commands before `MATRIX` have said of it. */
interface Declarations {
  /** `NTAX`, as it is written. */
  count?: { text: string; line: number };
  format: ReadonlyMap<string, string>;
  taxa?: readonly string[];
}

/**
 * Reads the first matrix of distances, or refuses a file that has none. The
 * rows stream in O(n) memory, unless they are interleaved.
 */
export async function readNexus<Result>(
  scanner: Scanner,
  job: MatrixJob<Result>,
): Promise<Result> {
  const tokens = new Tokens(scanner);
  const start = await tokens.next() ?? ";";
  if (start.toLowerCase() !== "#nexus") {
    throw unexpected(quote(start), "#NEXUS", scanner.line);
  }
  const declared: Declarations = { format: new Map() };
  let hasSequences = false;
  let hasTrees = false;
  let block = "";
  while (await tokens.advance()) {
    const command = (await tokens.next())?.toLowerCase();
    if (command === undefined) continue;
    if (command === "begin") {
      [block = ""] = (await tokens.settings()).keys();
      hasSequences ||= /^(data|characters|unaligned)$/.test(block);
      hasTrees ||= block === "trees";
    } else if (block === "distances" && command === "matrix") {
      const style = styleOf(declared, job.sizes, scanner.line);
      return await readMatrixCommand(tokens, style, job, declared.taxa);
    } else await readDeclaration(tokens, `${block} ${command}`, declared);
  }
  if (hasSequences) throw notDistances("sequences in NEXUS", ADVICE.sequences);
  if (hasTrees) throw notDistances("a tree in NEXUS", ADVICE.tree);
  throw unexpected(
    "NEXUS without distances",
    "a DISTANCES block with a MATRIX",
  );
}

/** Reads the rest of a command, and keeps what it says of the matrix. */
async function readDeclaration(
  tokens: Tokens,
  blockAndCommand: string,
  declared: Declarations,
): Promise<void> {
  const { line } = tokens.scanner;
  if (/^(taxa|distances) dimensions$/.test(blockAndCommand)) {
    const text = (await tokens.settings()).get("ntax");
    if (text !== undefined) declared.count = { text, line };
  } else if (/^(taxa|distances) taxlabels$/.test(blockAndCommand)) {
    declared.taxa = (await readTaxa(tokens)).list;
  } else if (blockAndCommand === "distances format") {
    declared.format = await tokens.settings();
  } else await tokens.skipCommand();
}

async function readTaxa(tokens: Tokens): Promise<Labels> {
  const taxa = new Labels();
  for (let name; (name = await tokens.next()) !== undefined;) {
    const { line } = tokens.scanner;
    taxa.add(name, line);
    checkedCount(taxa.list.length, "taxa", [1, LIMITS.countries], line);
  }
  return taxa;
}

/** What the declarations mean, with the defaults of NEXUS for the rest. */
function styleOf(
  { format, count }: Declarations,
  [least, most]: Sizes,
  line: number,
): MatrixStyle {
  const isOff = (name: string): boolean =>
    format.has(`no${name}`) || /^(no|false)$/.test(format.get(name) ?? "");
  const triangle = format.get("triangle") ?? "lower";
  const part = PARTS.get(triangle);
  if (part === undefined) {
    throw unexpected(
      `TRIANGLE=${quote(triangle)}`,
      "LOWER, UPPER or BOTH",
      line,
    );
  }
  const isInterleaved = format.has("interleave") && !isOff("interleave");
  const size = parseCount(
    count?.text ?? "",
    "taxa in DIMENSIONS NTAX",
    [least, isInterleaved ? LIMITS.heldCountries : most],
    count?.line ?? line,
  );
  return {
    size,
    part,
    diagonal: part === "square" || !isOff("diagonal"),
    labels: !isOff("labels"),
    isInterleaved,
    missing: format.get("missing"),
  };
}
