/**
 * Reads who was together before, from a file with a group on each line. That is
 * the `text` or `jsonl` format, or names that someone typed:
 *
 *     ada bo
 *     Li, Na & Wu, Di
 *     {"first":"ada","second":"bo"}
 *
 * A name may hold a space or a comma. So a line is split in several ways, and the
 * way that finds most of this week's students wins.
 */

import { unexpected } from "../../input_error.ts";
import { splitList } from "../../lists.ts";
import type { Directory } from "../../rivals/roster/directory.ts";
import { quote } from "../../wording.ts";
import type { Scanner } from "../scanner.ts";

/** In a tie the earlier wins, so those come first whose signs are rarest within a name. */
const SPLITTERS: readonly ((line: string) => readonly string[])[] = [
  (line) => line.split("\t"),
  (line) => line.split(/[;&|]| and /),
  splitList,
  // A list such as "ada, bo and cy".
  (line) => line.split(/[,;&|，、]| and /),
  // The `text` format, whose names may hold other spaces, such as U+3000.
  (line) => line.split(" "),
  (line) => line.split(/\s+/),
  // A spreadsheet may save each name in quotes.
  (line) => line.split(/[\t;]/).flatMap((cell) => splitList(cell)),
];

/** The names on each line. `directory` has this week's students. O(text). */
export async function readGroupLines(
  scanner: Scanner,
  directory: Directory,
): Promise<string[][]> {
  const groups: string[][] = [];
  while (await scanner.awaitLine()) {
    const text = scanner.peekLine();
    const isJson = /^\{\s*"/.test(text);
    groups.push(
      isJson ? namesInJson(text, scanner.line) : namesInLine(text, directory),
    );
    scanner.endLine(scanner.lineEnd());
  }
  return groups;
}

function namesInLine(text: string, directory: Directory): string[] {
  if (directory.has(text) && !text.includes("\t")) return [text];
  let [best, mostKnown] = [[text], -1];
  for (const split of SPLITTERS) {
    const names = split(text).map((name) => name.trim()).filter(Boolean);
    if (names.length < 2) continue;
    const known = names.filter((name) => directory.has(name)).length;
    if (known > mostKnown) [best, mostKnown] = [names, known];
  }
  return best;
}

/** A line of `jsonl` has a pair, or the `name` of a student with no partner, which is no group. */
function namesInJson(text: string, line: number): string[] {
  const { first, second, name } = parseObject(text, line);
  if (first === undefined && name === undefined) {
    throw unexpected(quote(text), 'the keys "first" and "second"', line);
  }
  return [first, second].filter((name) => typeof name === "string");
}

function parseObject(text: string, line: number): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch {
    throw unexpected(quote(text), "a whole JSON object", line);
  }
}
