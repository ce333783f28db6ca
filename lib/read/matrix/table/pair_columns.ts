/** Finds a long-form table: one pair a line, with two names and a distance. */
import { InputError, unexpected } from "../../../input_error.ts";
import { option } from "../../../options.ts";
import { quote } from "../../../wording.ts";
import { isNumeric } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import { isWord } from "./frame.ts";

/** `mash dist` ends a line with its shared hashes, such as 456/1000. */
const SHARED_HASHES = /^\d+\/\d+$/;
const DISTANCE = /dist|dissim|weight|length|value|snp/i;
const SIMILARITY = /(?<![a-z])(?:ani|p?ident(?:ity)?|similarity)(?![a-z])/i;

/** Where the pairs are. */
export interface PairColumns {
  /** The line of the first pair. */
  readonly line: number;
  /** The column of the first name. The second is next to it. */
  readonly names: number;
  readonly distance: number;
  readonly width: number;
}

/** The columns, if the rows look like pairs or `isKnown` says that they are. */
export function findPairColumns(
  sample: readonly TableRow[],
  isKnown: boolean,
): PairColumns | undefined {
  const start = sample.findIndex(({ cells }) =>
    cells.slice(2).some((cell) => cell !== "" && !isWord(cell))
  );
  if (start < 0) {
    if (!isKnown) return;
    const [{ cells, line }] = sample;
    throw unexpected(quote(cells.join(" ")), "two names and a distance", line);
  }
  const rows = sample.slice(start).map(({ cells }) => cells);
  const { line, cells: { length: width } } = sample[start];
  const above = sample[start - 1]?.cells ?? [];
  // R and pandas number the rows, in a column that has no heading.
  const header = above.length === width - 1 && width > 3
    ? ["", ...above]
    : above;
  const isHeaded = header.length === width;
  const names = Math.min(
    width - 3,
    (isHeaded ? header : rows[0]).findIndex(Boolean),
  );
  const isPlain = width === names + 3 || SHARED_HASHES.test(rows[0][width - 1]);
  const pairs = rows.map((cells) => cells.slice(names, names + 2));
  if (
    !isKnown &&
    !areNames(pairs, isPlain && rows.every((row) => row.length <= width))
  ) return;

  const headed = [...header.keys()].filter((column) =>
    isHeaded && column > names + 1 && DISTANCE.test(header[column]) &&
    !/p.?value/i.test(header[column])
  );
  const distance = !isPlain && headed.length === 1 ? headed[0] : names + 2;
  if (isHeaded && SIMILARITY.test(header[distance])) {
    throw new InputError(
      `found ${quote(header[distance])}, wanted distances. These look like ` +
        "similarities: subtract each from 1 or 100 first.",
      sample[start - 1].line,
    );
  }
  if (!isPlain && headed.length !== 1 && !isKnown) {
    throw new InputError(
      "cannot tell which column holds the pairs' distances. Head it " +
        `"distance", or take the first after the names with ${
          option("input", "pairs")
        }.`,
      line,
    );
  }
  // A first pair whose distance is no number must not pass for a title.
  const isPair = [0, 1].every((k) => pairs.flat().includes(above[names + k]));
  return {
    line: isPair ? sample[start - 1].line : line,
    names,
    distance,
    width,
  };
}

/** Words are names. So are numbers, in rows too many for a square or all paired. */
function areNames(pairs: readonly string[][], isPlain: boolean): boolean {
  const words = pairs.filter(([, second = ""]) => isWord(second)).length;
  if (2 * words > pairs.length) return true;
  const { size } = new Set(pairs.flat());
  const isNumbered = pairs.every(([, second = ""]) =>
    isNumeric(second) || isWord(second)
  );
  return isPlain && isNumbered &&
    (pairs.length > 4 || (pairs.length >= size * (size - 1) / 2 && size > 1));
}
