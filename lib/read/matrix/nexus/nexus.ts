/** Finds the `DISTANCES` block of a NEXUS file, and how its matrix is written. */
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

/** Reads the first matrix of distances. It streams unless it is interleaved. */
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
  let other: [name: string, advice: string] | undefined;
  let count = { text: "", line: 0 };
  let format = new Map<string, string>();
  let taxa: Labels | undefined;
  while (await tokens.advance()) {
    const command = (await tokens.next())?.toLowerCase();
    if (command === undefined) continue;
    const { line } = scanner;
    const place = `${block} ${command}`;
    if (command === "begin") {
      [block = ""] = (await tokens.settings()).keys();
      if (/^(data|characters|unaligned)$/.test(block)) {
        other = ["sequences in NEXUS", ADVICE.sequences];
      } else if (block === "trees") other ??= ["a tree in NEXUS", ADVICE.tree];
    } else if (/^(taxa|distances) dimensions$/.test(place)) {
      const text = (await tokens.settings()).get("ntax");
      if (text !== undefined) count = { text, line };
    } else if (/^(taxa|distances) taxlabels$/.test(place)) {
      taxa = await readTaxa(tokens);
    } else if (place === "distances format") format = await tokens.settings();
    else if (place === "distances matrix") {
      const style = styleOf(format, line);
      const most = style.isInterleaved ? LIMITS.heldCountries : sizes[1];
      const size = parseCount(
        count.text,
        "taxa in DIMENSIONS NTAX",
        [sizes[0], most],
        count.line || line,
      );
      return await readMatrixCommand(tokens, size, style, job, taxa?.list);
    } else while (await tokens.next() !== undefined);
  }
  if (other) throw notDistances(...other);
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
