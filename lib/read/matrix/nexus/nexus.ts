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
import type { MatrixJob, Part } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { quote } from "../../../wording.ts";
import { checkedCount, parseCount } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { ADVICE, notDistances } from "../detect.ts";
import { type MatrixStyle, readMatrixCommand } from "./matrix_command.ts";
import { Tokens } from "./tokens.ts";

const PARTS = new Map<string, Part>([
  ["lower", "lower"],
  ["upper", "upper"],
  ["both", "square"],
]);

/**
 * Reads the first matrix of distances, or refuses a file that has none. The
 * rows stream in O(n) memory, unless they are interleaved.
 */
export async function readNexus<Result>(
  scanner: Scanner,
  job: MatrixJob<Result>,
): Promise<Result> {
  const { sizes } = job;
  const tokens = new Tokens(scanner);
  const start = await tokens.next() ?? ";";
  if (start.toLowerCase() !== "#nexus") {
    throw unexpected(quote(start), "#NEXUS", scanner.line);
  }
  let block = "";
  // If no distances come, the refusal says what the file holds instead.
  let otherContent: [name: string, advice: string] | undefined;
  let count = { text: "", line: 0 };
  let format = new Map<string, string>();
  let taxa: Labels | undefined;
  while (await tokens.advance()) {
    const command = (await tokens.next())?.toLowerCase();
    if (command === undefined) continue;
    const { line } = scanner;
    const blockAndCommand = `${block} ${command}`;
    if (command === "begin") {
      [block = ""] = (await tokens.settings()).keys();
      if (/^(data|characters|unaligned)$/.test(block)) {
        otherContent = ["sequences in NEXUS", ADVICE.sequences];
      } else if (block === "trees") {
        otherContent ??= ["a tree in NEXUS", ADVICE.tree];
      }
    } else if (/^(taxa|distances) dimensions$/.test(blockAndCommand)) {
      const text = (await tokens.settings()).get("ntax");
      if (text !== undefined) count = { text, line };
    } else if (/^(taxa|distances) taxlabels$/.test(blockAndCommand)) {
      taxa = await readTaxa(tokens);
    } else if (blockAndCommand === "distances format") {
      format = await tokens.settings();
    } else if (blockAndCommand === "distances matrix") {
      const style = styleOf(format, line);
      const most = style.isInterleaved ? LIMITS.heldCountries : sizes[1];
      const size = parseCount(
        count.text,
        "taxa in DIMENSIONS NTAX",
        [sizes[0], most],
        count.line || line,
      );
      return await readMatrixCommand(tokens, size, style, job, taxa?.list);
    } else await tokens.skipCommand();
  }
  if (otherContent) throw notDistances(...otherContent);
  throw unexpected(
    "NEXUS without distances",
    "a DISTANCES block with a MATRIX",
  );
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

/**
 * What the settings of `FORMAT` mean, with the defaults of NEXUS for the rest.
 */
function styleOf(
  format: ReadonlyMap<string, string>,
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
  return {
    part,
    diagonal: part === "square" || !isOff("diagonal"),
    hasLabels: !isOff("labels"),
    isInterleaved: format.has("interleave") && !isOff("interleave"),
    missing: format.get("missing"),
  };
}
