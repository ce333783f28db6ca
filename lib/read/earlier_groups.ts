/** Reads who was together before: a result of rivals in any format, or typed names. */

import { fold } from "../fold.ts";
import { unexpected } from "../input_error.ts";
import { splitList } from "../lists.ts";
import type { Directory } from "../rivals/roster/directory.ts";
import { quote } from "../wording.ts";
import type { Scanner } from "./scanner.ts";
import { sampleOf, type Table, type TableReader } from "./table/table.ts";

const PAIRS_HEADER = /^"?first"?[,;\t]"?second"?[,;\t]/m;
const SHEET_HEADER =
  /[,;\t]"?partner"?[,;\t]"?gap"?[,;\t]"?note"?(?:[,;\t]|$)/m;
/** The ways in which a line's names may be parted, the surest first. */
const PARTINGS: readonly ((line: string) => readonly string[])[] = [
  (line) => line.split("\t"),
  (line) => line.split(/[;&|]| and /),
  splitList,
  (line) => line.split(/[,;&|，、]| and /),
  (line) => line.split(" "),
  (line) => line.split(/\s+/),
];

/** Whether the text that starts so is the `csv` or the `sheet` format. */
export function isResultTable(start: string): boolean {
  return PAIRS_HEADER.test(start) || SHEET_HEADER.test(start);
}

/** A group a line, parted in whichever way finds most students. O(text). */
export async function readGroupLines(
  scanner: Scanner,
  directory: Directory,
): Promise<string[][]> {
  const groups: string[][] = [];
  const known = (names: readonly string[]): number =>
    names.filter((name) => directory.find(name).length > 0).length;
  while (await scanner.awaitLine()) {
    const { line } = scanner;
    const text = scanner.peekLine();
    scanner.endLine(scanner.lineEnd());
    if (/^\{\s*"(?:first|name)"/.test(text)) {
      groups.push(namesInJson(text, line));
      continue;
    }
    const parted = PARTINGS.map((part) =>
      part(text).map((name) => name.trim()).filter(Boolean)
    ).filter(({ length }) => length > 1);
    const isOneName = parted.length === 0 ||
      (known([text]) > 0 && !text.includes("\t"));
    groups.push(
      isOneName
        ? [text]
        : parted.reduce((best, names) =>
          known(names) > known(best) ? names : best
        ),
    );
  }
  return groups;
}

/** For `csv`, `sheet`, or a group a row. `nameHeadings` are the gradebook's. O(cells). */
export function groupTableReader(
  { head }: Table,
  nameHeadings: readonly string[],
): TableReader<string[][]> {
  const rows: string[][] = [];
  const folded = sampleOf({ head }).map(({ cells }) => cells.map(fold));
  const isPairs = (cells: string[]): boolean =>
    cells[0] === "first" && cells[1] === "second";
  // A teacher may have put a title above the header.
  const start = folded.findIndex((cells) =>
    isPairs(cells) || cells.includes("partner")
  );
  const top = folded[start] ?? [];
  const partner = top.lastIndexOf("partner");
  const group = top.lastIndexOf("group", partner);
  return {
    firstLine: 0,
    read: ({ cells }) => rows.push(cells),
    finish() {
      const body = rows.slice(start + 1);
      if (isPairs(top)) {
        return body.map((cells) => cells.slice(0, 2));
      }
      if (partner < 0 || group < 0) {
        return rows.map((cells) => cells.filter(Boolean));
      }
      // Their own names hold even if the teacher has since moved someone to another group.
      const own = nameHeadings.map((heading) => top.indexOf(fold(heading)));
      const hasOwn = own.length > 0 && !own.includes(-1);
      const groups = Map.groupBy(
        body.filter((cells) => cells[group]),
        (cells) => cells[group],
      );
      return Array.from(
        groups.values(),
        (members) =>
          members.flatMap((cells) =>
            hasOwn
              ? own.map((at) => cells[at]).filter(Boolean).join(" ")
              : members.length > 2
              ? splitList(cells[partner] ?? "")
              : cells[partner] ?? []
          ),
      );
    },
  };
}

function namesInJson(text: string, line: number): string[] {
  try {
    const { first, second } = JSON.parse(text);
    return [first, second].filter((name) => typeof name === "string");
  } catch {
    throw unexpected(quote(text), "a whole JSON object", line);
  }
}
