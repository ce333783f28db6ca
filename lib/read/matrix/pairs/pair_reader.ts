/**
 * Reads one pair a line, in any order. Samples are numbered by their first
 * mention, and the job starts only when the last line has come.
 */
import { type InputError, unexpected } from "../../../input_error.ts";
import { countryName } from "../../../island/island.ts";
import { Labels } from "../../../island/labels.ts";
import type { MatrixJob, Outline, Sizes } from "../../../island/matrix.ts";
import { meanOf } from "../../../island/prepare/halves.ts";
import { isLikeIdentity } from "../../../island/prepare/identities.ts";
import { LIMITS } from "../../../limits.ts";
import { option } from "../../../options.ts";
import { plural, quote } from "../../../wording.ts";
import { checkedCount } from "../../numbers.ts";
import type {
  Table,
  TableReader,
  TableRow,
  TableText,
} from "../../table/table.ts";
import { CellParser } from "../distances.ts";
import type { PairColumns } from "./columns.ts";
import { PairMatrix } from "./pair_matrix.ts";
import { PlainPair } from "./plain_pair.ts";

/** Time and memory follow the lines, until the job starts. */
export class PairReader<Result> implements TableReader<Result> {
  readonly firstLine: number;
  readonly #columns: PairColumns;
  readonly #job: MatrixJob<Result>;
  readonly #sizes: Sizes;
  readonly #parser: CellParser;
  readonly #plain: PlainPair;
  readonly #labels: Labels = new Labels();
  readonly #numbers: Map<string, number> = new Map();
  readonly #matrix: PairMatrix = new PairMatrix();
  /** Under `halves: "mean"`, the pairs whose later sample comes first are held apart. */
  readonly #backward: PairMatrix | undefined;
  #asymmetry: number = 0;

  constructor(table: Table, columns: PairColumns, job: MatrixJob<Result>) {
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
    this.#parser = new CellParser(job, table.normalizeNumber);
    this.#plain = new PlainPair(columns, this.#numberOf.bind(this));
    this.#backward = halves === "mean" ? new PairMatrix() : undefined;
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
    this.#set(this.#numberOf(a, line), this.#numberOf(b, line), value, line);
  }

  readLine(text: TableText): boolean {
    const pair = this.#plain;
    if (!pair.read(text)) return false;
    this.#set(pair.first, pair.second, pair.cells[0], text.scanner.line);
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
    this.#mergeDirections(size);
    if (this.#asymmetry > 0) {
      const most = Number(this.#asymmetry.toPrecision(6));
      job.note(
        `the two directions of a pair differ by up to ${most}: used their mean`,
      );
    }
    const outline: Outline = { size, part: "lower", labels };
    return job.fromPairs
      ? job.fromPairs(outline, [...this.#matrix.sparseRows(size)])
      : this.#matrix.replay(size, job.start(outline));
  }

  #set(a: number, b: number, distance: number, line: number): void {
    const { absent, similarity, halves } = this.#job;
    if (Number.isNaN(distance)) return;
    if (absent && a !== b && absent.values.includes(distance)) return;
    const matrix = (a > b && this.#backward) || this.#matrix;
    const held = matrix.replace(a, b, distance);
    if (Number.isNaN(held) || held === distance) return;
    if (similarity === undefined || halves === "mean") {
      throw this.#conflict(a, b, [held, distance], line);
    }
    // An identity is measured from one genome to the other, and differs a little each way.
    matrix.replace(a, b, (held + distance) / 2);
    this.#asymmetry = Math.max(this.#asymmetry, Math.abs(held - distance));
  }

  /** Gives each pair that came in both directions their mean. */
  #mergeDirections(size: number): void {
    for (
      const { index, columns, cells } of this.#backward?.sparseRows(size) ?? []
    ) {
      // The last cell is the diagonal, which has no direction.
      for (let at = 0; at < columns.length - 1; at++) {
        const forward = this.#matrix.replace(index, columns[at], cells[at]);
        if (Number.isNaN(forward)) continue;
        this.#matrix.replace(index, columns[at], meanOf(forward, cells[at]));
        this.#asymmetry = Math.max(
          this.#asymmetry,
          Math.abs(forward - cells[at]),
        );
      }
    }
  }

  /** The refusal of two values for one pair. */
  #conflict(a: number, b: number, values: number[], line: number): InputError {
    const [first, second] = [a, b].map((one) =>
      countryName(one + 1, this.#labels.list)
    );
    const found = `both ${values.join(" and ")} between ${first} and ${second}`;
    if (this.#backward) {
      return unexpected(found, "one distance for each direction", line);
    }
    const advice = ["one distance for each pair."];
    if (values.every(isLikeIdentity)) {
      const flag = option("similarity", "100");
      advice.push(`They look like percent identities, which ${flag} reads.`);
    }
    const mean = option("halves", "mean");
    advice.push(`If they are its two directions, ${mean} takes their mean.`);
    return unexpected(found, advice.join("\n"), line);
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
