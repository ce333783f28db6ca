/** Reads one pair a line, in any order. */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import type { MatrixJob } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { plural, quote } from "../../../wording.ts";
import { checkedCount } from "../../numbers.ts";
import type { NumberReader } from "../../table/decimal_mark.ts";
import type {
  Table,
  TableReader,
  TableRow,
  TableText,
} from "../../table/table.ts";
import { parseDistance } from "../distances.ts";
import type { PairColumns } from "./columns.ts";
import { PairMatrix } from "./pair_matrix.ts";
import { PlainPair } from "./plain_pair.ts";

/** Samples are in the order of their first mention. O(input) until the end. */
export class PairReader<Result> implements TableReader<Result> {
  readonly firstLine: number;
  readonly #plainNumber: NumberReader;
  readonly #columns: PairColumns;
  readonly #job: MatrixJob<Result>;
  readonly #labels: Labels = new Labels();
  readonly #numbers: Map<string, number> = new Map();
  readonly #matrix: PairMatrix = new PairMatrix();
  readonly #plain: PlainPair;
  #asymmetry: number = 0;

  constructor(
    { plainNumber }: Table,
    columns: PairColumns,
    job: MatrixJob<Result>,
  ) {
    this.firstLine = columns.firstLine;
    this.#plainNumber = plainNumber;
    this.#columns = columns;
    this.#job = job;
    this.#plain = new PlainPair(columns, this.#numberOf.bind(this));
  }

  read({ cells, line }: TableRow): void {
    const { names, distance, width } = this.#columns;
    if (cells.length > width) {
      throw unexpected(
        plural(cells.length, "cell"),
        `${width}, as on line ${this.firstLine}`,
        line,
      );
    }
    const [a = "", b = ""] = [cells[names[0]], cells[names[1]]];
    const value = parseDistance(
      this.#plainNumber(cells[distance] ?? "", line),
      line,
      () => `between ${quote(a)} and ${quote(b)}`,
    );
    this.#set(this.#numberOf(a, line), this.#numberOf(b, line), value, line);
  }

  readLine(text: TableText): boolean {
    const pair = this.#plain;
    if (!pair.read(text)) return false;
    this.#set(pair.first, pair.second, pair.cells[0], text.scanner.line);
    return true;
  }

  finish(): Result {
    const labels = this.#labels.list;
    const size = checkedCount(
      labels.length,
      "samples",
      this.#job.sizes,
      this.firstLine,
    );
    if (this.#asymmetry > 0) {
      this.#job.note(
        `the two directions of a pair differ by up to ${
          Number(this.#asymmetry.toPrecision(6))
        }: used their mean`,
      );
    }
    return this.#matrix.replay(
      this.#job.start({ size, part: "lower", labels }),
    );
  }

  #set(a: number, b: number, distance: number, line: number): void {
    if (Number.isNaN(distance)) return;
    const held = this.#matrix.swap(a, b, distance);
    if (Number.isNaN(held) || held === distance) return;
    if (this.#job.similarity !== undefined) {
      // An identity is measured from one genome to the other, and differs a little each way.
      this.#matrix.swap(a, b, (held + distance) / 2);
      this.#asymmetry = Math.max(this.#asymmetry, Math.abs(held - distance));
      return;
    }
    const [first, second] = [a, b].map((leaf) =>
      quote(this.#labels.list[leaf])
    );
    throw unexpected(
      `both ${held} and ${distance} between ${first} and ${second}`,
      "one distance for each pair",
      line,
    );
  }

  #numberOf(name: string, line: number): number {
    const known = this.#numbers.get(name) ??
      this.#numbers.get(name.normalize());
    if (known !== undefined) return known;
    const number = this.#labels.list.length;
    checkedCount(number + 1, "samples", [
      1,
      Math.min(this.#job.sizes[1], LIMITS.heldCountries),
    ], line);
    this.#labels.add(name, line);
    this.#matrix.addSample();
    const label = this.#labels.list[number];
    this.#numbers.set(label, number).set(label.normalize(), number);
    return number;
  }
}
