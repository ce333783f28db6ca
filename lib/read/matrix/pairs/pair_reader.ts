/**
 * Reads one pair a line, in any order. Samples are numbered by their first
 * mention, and the job starts only when the last line has come.
 */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import type { MatrixJob, Outline, Sizes } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { option } from "../../../options.ts";
import { plural, quote } from "../../../wording.ts";
import { checkedCount } from "../../numbers.ts";
import type { TableReader, TableRow, TableText } from "../../table/table.ts";
import type { CellParser } from "../distances.ts";
import type { PairColumns } from "./columns.ts";
import { Directions } from "./directions.ts";
import { PlainPair } from "./plain_pair.ts";

/** Gathers the pairs into a matrix for the job. Until then, time and memory are O(lines). */
export class PairReader<Result> implements TableReader<Result> {
  readonly firstLine: number;
  readonly #columns: PairColumns;
  readonly #job: MatrixJob<Result>;
  readonly #sizes: Sizes;
  readonly #parser: CellParser;
  readonly #plain: PlainPair;
  readonly #labels: Labels = new Labels();
  readonly #numbers: Map<string, number> = new Map();
  readonly #pairs: Directions;

  constructor(
    columns: PairColumns,
    parser: CellParser,
    job: MatrixJob<Result>,
  ) {
    const { halves, sizes: [least, most] } = job;
    if (halves === "lower" || halves === "upper") {
      const wanted = `a square, or ${option("halves", "mean")}`;
      throw unexpected("a list of pairs", wanted, columns.firstLine);
    }
    this.firstLine = columns.firstLine;
    this.#columns = columns;
    this.#job = job;
    this.#sizes = job.fromPairs
      ? [least, LIMITS.countries]
      : [least, Math.min(most, LIMITS.heldCountries)];
    this.#parser = parser;
    this.#plain = new PlainPair(columns, this.#numberOf.bind(this));
    this.#pairs = new Directions(job, columns.measure, this.#labels.list);
  }

  read({ cells, line }: TableRow): void {
    const { names, distance, width } = this.#columns;
    if (cells.length > width) {
      const wanted = `${width}, as on line ${this.firstLine}`;
      throw unexpected(plural(cells.length, "cell"), wanted, line);
    }
    const [a = "", b = ""] = [cells[names[0]], cells[names[1]]];
    const place = (): string => `between ${quote(a)} and ${quote(b)}`;
    const value = this.#parser.parse(cells[distance] ?? "", line, place);
    this.#add(this.#numberOf(a, line), this.#numberOf(b, line), value, line);
  }

  readLine(text: TableText): boolean {
    const pair = this.#plain;
    if (!pair.read(text)) return false;
    this.#add(pair.first, pair.second, pair.cells[0], text.scanner.line);
    return true;
  }

  finish(): Result {
    const job = this.#job;
    const labels = this.#labels.list;
    const size = checkedCount(
      labels.length,
      "samples",
      this.#sizes,
      this.firstLine,
    );
    const matrix = this.#pairs.finish(job.note);
    const { measure } = this.#columns;
    const outline: Outline = {
      size,
      part: "lower",
      labels,
      measure,
      isFromPairs: true,
    };
    return job.fromPairs
      ? job.fromPairs(outline, matrix.sparseRows(size))
      : matrix.replay(size, job.start(outline));
  }

  /** A pair whose distance is missing is left out, though its names are samples. */
  #add(a: number, b: number, distance: number, line: number): void {
    const { absent } = this.#job;
    if (Number.isNaN(distance)) return;
    if (absent && a !== b && absent.values.includes(distance)) return;
    this.#pairs.add(a, b, distance, line);
  }

  /** The sample's number. A new name gets the next one. */
  #numberOf(name: string, line: number): number {
    // An accent may be one character or two, in the same name.
    const known = this.#numbers.get(name.normalize());
    if (known !== undefined) return known;
    const number = this.#labels.list.length;
    checkedCount(number + 1, "samples", [1, this.#sizes[1]], line);
    this.#labels.add(name, line);
    this.#numbers.set(this.#labels.list[number].normalize(), number);
    return number;
  }
}
