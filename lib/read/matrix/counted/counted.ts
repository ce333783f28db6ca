/** Reads a matrix that starts with its size: the contest's format, or PHYLIP. */
import { Labels } from "../../../island/labels.ts";
import type { Matrix, Sizes } from "../../../island/matrix.ts";
import { parseCount } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { type DraftRow, draftRow, wholeRows } from "../distances.ts";
import { awaitEnd, awaitRow, type Dialect, readRow } from "./dialect.ts";
import { type Naming, NAMINGS, namingsAgree } from "./naming.ts";
import { bestTrial, chooseDialect, type Trial } from "./trials.ts";

/** Starts on the count's line or its comments. The rows stream, in O(n) memory. */
export async function readCountedMatrix(
  scanner: Scanner,
  sizes: Sizes,
  format?: "contest" | "phylip",
): Promise<Matrix> {
  const count = await skipComments(scanner);
  const size = parseCount(count, "seaside countries", sizes, scanner.line);
  scanner.endLine(scanner.lineEnd());
  await awaitRow(scanner, 0, size);
  const dialect = await chooseDialect(scanner, size, format);
  const reader = new RowReader(scanner, size, dialect);
  const labels = dialect.naming === "none" ? undefined : reader.labels.list;
  const rows = wholeRows(reader.rows(), labels);
  return { size, layout: dialect.layout, labels, rows, notes: reader.notes };
}

/** Moves past lines that start with `#`, and returns the next, if any. */
export async function skipComments(scanner: Scanner): Promise<string> {
  for (;;) {
    const text = scanner.peekLine();
    if (!text.startsWith("#")) return text;
    scanner.endLine(scanner.lineEnd());
    if (!await scanner.awaitLine()) return "";
  }
}

/** A file may show its naming only late, with one name like "E coli". */
class RowReader {
  readonly labels: Labels = new Labels();
  readonly notes: string[] = [];
  readonly #scanner: Scanner;
  readonly #size: number;
  #dialect: Dialect;
  /** The other namings that have given the same names so far. */
  #others: readonly Naming[];

  constructor(scanner: Scanner, size: number, dialect: Dialect) {
    const { naming } = dialect;
    this.#scanner = scanner;
    this.#size = size;
    this.#dialect = dialect;
    this.#others = naming === "none"
      ? []
      : NAMINGS.slice(NAMINGS.indexOf(naming) + 1);
  }

  async *rows(): AsyncGenerator<DraftRow> {
    const row = draftRow(this.#size);
    for (let index = 0; index < this.#size; index++) {
      if (this.#others.length > 0) await this.#reconsider(index);
      const name = await readRow(this.#scanner, this.#dialect, index, row);
      if (this.#dialect.naming !== "none") this.labels.add(name, row.line);
      if (index === this.#size - 1) await awaitEnd(this.#scanner, this.#size);
      yield row;
    }
  }

  async #reconsider(index: number): Promise<void> {
    const scanner = this.#scanner;
    await awaitRow(scanner, index, this.#size);
    const agrees = (other: Naming): boolean =>
      namingsAgree(scanner, this.#dialect.naming, other);
    const differing = this.#others.filter((other) => !agrees(other));
    if (differing.length === 0) return;
    const best = (namings: Naming[]): Promise<Trial> => {
      const dialects = namings.map((naming) => ({ ...this.#dialect, naming }));
      return bestTrial(scanner, this.#size, index, dialects);
    };
    this.#dialect = (await best([this.#dialect.naming, ...differing])).dialect;
    const isDoubtful = this.#dialect.naming === "bytes" &&
      !agrees("characters") && (await best(["characters"])).faults === 0;
    if (isDoubtful) {
      this.notes.push(
        `line ${scanner.line}: took names to have 10 bytes, as in PHYLIP. ` +
          "With 10 characters the file also reads, and differently. A space " +
          "or tab after each name settles it.",
      );
    }
    this.#others = this.#others.filter(agrees);
  }
}
