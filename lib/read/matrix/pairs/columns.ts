/** Finds the columns of a list of pairs: two names and a distance. */
import { range } from "../../../arrays.ts";
import { fold, typed } from "../../../fold.ts";
import { InputError, unexpected } from "../../../input_error.ts";
import type { MatrixJob } from "../../../island/matrix.ts";
import { option } from "../../../options.ts";
import { listed, quote } from "../../../wording.ts";
import { isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";

/** `mash dist` ends a line with its shared hashes, such as 456/1000. */
const SHARED_HASHES = /^\d+\/\d+$/;
const DISTANCE = /^(?!.*p.?value).*(?:dist|dissim|weight|length|value|snp)/i;
const SIMILARITY = /(?<![a-z])(?:ani|p?ident(?:ity)?|similarity)(?![a-z])/i;

/** Where the pairs are. */
export interface PairColumns {
  readonly firstLine: number;
  readonly names: readonly [number, number];
  readonly distance: number;
  readonly width: number;
}

/** The first rows of a list. */
interface List {
  readonly rows: readonly string[][];
  readonly width: number;
  readonly line: number;
  readonly above: TableRow | undefined;
  /** Empty if there is no header. */
  readonly headings: readonly string[];
  /** The columns that may be meant: all but an indent, or the rows' numbers. */
  readonly columns: readonly number[];
}

/** Whether rows that fit no layout look like pairs. */
export function holdsPairs(sample: readonly TableRow[]): boolean {
  const list = listIn(sample);
  if (!list) return false;
  const { rows, width, columns, headings } = list;
  if (wordColumns(list).length > 1) return true;
  // Numbers are names under a heading for the distance, in rows too many for a square, or all paired.
  const pairs = rows.map((cells) => cells.slice(columns[0], columns[0] + 2));
  const { size } = new Set(pairs.flat());
  return rows.every(({ length }) => length <= width) &&
    pairs.every(([, second]) => second) &&
    (headings.some((heading) => DISTANCE.test(heading)) ||
      isPlain(list) &&
        (pairs.length > 4 ||
          (pairs.length >= size * (size - 1) / 2 && size > 1)));
}

/**
 * The columns, or a refusal. The distance is under `heading`, or under one that
 * says so; failing that, in a list that `isKnown` to be pairs, the first number.
 */
export function pairColumns(
  sample: readonly TableRow[],
  heading: string | undefined,
  isKnown: boolean,
  job: MatrixJob<unknown>,
): PairColumns {
  const list = listIn(sample);
  if (!list) {
    const [{ cells, line }] = sample;
    throw unexpected(quote(cells.join(" ")), "two names and a distance", line);
  }
  const { rows, width, line, above, headings, columns } = list;
  const words = wordColumns(list);
  const numeric = columns.filter((at) => !words.includes(at));
  const meant = job.similarity === undefined ? DISTANCE : SIMILARITY;
  const headed = heading === undefined
    ? numeric.filter((at) => meant.test(headings[at] ?? ""))
    : [columnHeaded(list, heading)];
  const names = nameColumns(list, headed.length === 1 ? headed[0] : undefined);
  const candidates = numeric.filter((at) => !names.includes(at));
  const likely = headed.filter((at) => !names.includes(at));
  const distance = likely.length === 1
    ? likely[0]
    : candidates[0] ?? columns[2];
  if (
    heading === undefined && job.similarity === undefined &&
    SIMILARITY.test(headings[distance] ?? "")
  ) {
    throw new InputError(
      `found ${
        quote(headings[distance])
      }, wanted distances. These look like similarities, which ${
        option("similarity", "100")
      } reads, or ${option("similarity", "1")} for shares.`,
      above?.line,
    );
  }
  if (heading === undefined && candidates.length > 1 && !isPlain(list)) {
    const others = candidates.filter((at) => at !== distance && headings[at])
      .map((at) => option("column", typed(headings[at])));
    if (likely.length !== 1 && !isKnown) {
      throw new InputError(
        "cannot tell which column holds the pairs' distances. " +
          (headings.length > 0
            ? `Name it, as in ${
              option("column", typed(headings[distance]))
            }, or take`
            : "Take") +
          ` the first after the names with ${option("input", "pairs")}.`,
        line,
      );
    }
    if (others.length > 0) {
      job.note(
        `took the distances from ${
          quote(headings[distance])
        }; for another column, give ${others.slice(0, 5).join(" or ")}`,
      );
    }
  }
  // A first pair whose distance is no number must not pass for a header.
  const isPair = names.every((at) =>
    rows.some((cells) => names.some((one) => cells[one] === above?.cells[at]))
  );
  return {
    firstLine: isPair && above ? above.line : line,
    names,
    distance,
    width,
  };
}

/** The list starts at the first row with three cells, of which one may be a distance. */
function listIn(sample: readonly TableRow[]): List | undefined {
  const start = sample.findIndex(({ cells }) =>
    cells.length > 2 &&
    cells.some((cell, at) =>
      at > 1
        ? /^[+-]?[.,]?\d[\d.,]*\W*$/.test(cell) || cell !== "" && !isWord(cell)
        : isNumeric(cell) && cells.filter(isWord).length > 1
    )
  );
  if (start < 0) return;
  const { line, cells: { length: width } } = sample[start];
  const rows = sample.slice(start).map(({ cells }) => cells);
  const above = sample[start - 1] as TableRow | undefined;
  // R and pandas number the rows, in a column that has no heading.
  const top = above?.cells.length === width - 1 && width > 3
    ? ["", ...above.cells]
    : above?.cells;
  const headings = top?.length === width ? top : [];
  const first = Math.min(
    width - 3,
    (headings.length > 0 ? headings : rows[0]).findIndex(Boolean),
  );
  return {
    rows,
    width,
    line,
    above,
    headings,
    columns: [...range(first, width)],
  };
}

/** Whether the list has nothing but the names and the distance, as far as that matters. */
function isPlain({ rows, columns, width }: List): boolean {
  return columns.length === 3 || SHARED_HASHES.test(rows[0][width - 1]);
}

function wordColumns({ rows, columns }: List): number[] {
  return columns.filter((at) =>
    2 *
        rows.filter(({ [at]: cell = "" }) =>
          isWord(cell) && !SHARED_HASHES.test(cell)
        ).length > rows.length
  );
}

/** The first two columns, unless they hold measurements and two others hold words. */
function nameColumns(
  list: List,
  distance: number = Infinity,
): [number, number] {
  const [a, b] = list.columns.filter((at) => at !== distance);
  const words = wordColumns(list).filter((at) => at !== distance);
  const areIds = b < distance && (
    list.rows.every((cells) => /^\d+,\d+$/.test(`${cells[a]},${cells[b]}`)) ||
    list.rows.some((cells) => list.rows.some((other) => other[a] === cells[b]))
  );
  return words.length < 2 || areIds ? [a, b] : [words[0], words[1]];
}

function columnHeaded({ headings, above }: List, heading: string): number {
  const columns = [...headings.keys()].filter((at) =>
    fold(headings[at]) === fold(heading)
  );
  if (columns.length === 1) return columns[0];
  throw unexpected(
    `${columns.length > 1 ? "more than one" : "no"} column headed ${
      quote(heading)
    }`,
    headings.length > 0
      ? `one of ${listed(headings.filter(Boolean).map(quote))}`
      : "a header above the pairs",
    above?.line,
  );
}
