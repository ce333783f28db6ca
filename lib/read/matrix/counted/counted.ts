/**
 * Reads a matrix that starts with its size: the contest's format, or PHYLIP.
 * No header names the dialect, so each is tried on the first few rows.
 */
import { InputError } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type Matrix, type Row } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import {
  awaitEnd,
  awaitRow,
  CONTEST_DIALECT,
  type Dialect,
  namingsAgree,
  phylipDialects,
  readRow,
} from "./dialect.ts";
import { isNumber, parseCount } from "../../numbers.ts";
import { skipBlanks, wordEnd } from "../../bytes.ts";
import type { Scanner } from "../../scanner.ts";

const TRIAL_ROWS = 4;

/** Starts on the count's line. The rows stream, in O(n) memory. */
export async function readCountedMatrix(
  scanner: Scanner,
  format?: "contest" | "phylip",
): Promise<Matrix> {
  const size = parseCount(
    scanner.peekLine(),
    "seaside countries",
    [3, LIMITS.countries],
    scanner.line,
  );
  scanner.endLine(scanner.lineEnd());
  await awaitRow(scanner, 0, size);
  const dialect = await firstDialect(scanner, size, format);
  const labels = new Labels();
  return {
    size,
    layout: dialect.layout,
    labels: dialect.naming === "none" ? undefined : labels.list,
    rows: readRows(scanner, size, dialect, labels),
  };
}

async function firstDialect(
  scanner: Scanner,
  size: number,
  format?: "contest" | "phylip",
): Promise<Dialect> {
  if (format === "contest") return CONTEST_DIALECT;
  const relaxed = phylipDialects("relaxed");
  const start = skipBlanks(scanner.bytes, scanner.at);
  const firstWord = scanner.text(start, wordEnd(scanner.bytes, start));
  if (format === "phylip" || !isNumber(firstWord)) {
    const all = [...relaxed, ...phylipDialects("strict")];
    return (await bestTrial(scanner, size, 0, all)).dialect;
  }
  // Numbers can be names, but only a clean reading overrules the contest's.
  const best = await bestTrial(scanner, size, 0, [CONTEST_DIALECT, ...relaxed]);
  return best.faults === 0 ? best.dialect : CONTEST_DIALECT;
}

async function* readRows(
  scanner: Scanner,
  size: number,
  dialect: Dialect,
  labels: Labels,
): AsyncGenerator<Row> {
  const row = emptyRow(size);
  // A file may show that it is strict only late, with one name like "E coli".
  let mayBeStrict = dialect.naming === "relaxed";
  for (let index = 0; index < size; index++) {
    await awaitRow(scanner, index, size);
    if (mayBeStrict && !namingsAgree(scanner)) {
      const both: Dialect[] = [dialect, { ...dialect, naming: "strict" }];
      ({ dialect } = await bestTrial(scanner, size, index, both));
      mayBeStrict = false;
    }
    const name = await readRow(scanner, dialect, index, row);
    if (dialect.naming !== "none") labels.add(name, row.line);
    if (index === size - 1) await awaitEnd(scanner, size);
    yield row;
  }
}

interface Trial {
  readonly dialect: Dialect;
  readonly faults: number;
}

/** The first dialect with the fewest faults in the rows from `from` on. */
async function bestTrial(
  scanner: Scanner,
  size: number,
  from: number,
  dialects: readonly Dialect[],
): Promise<Trial> {
  let best: Trial = { dialect: dialects[0], faults: Infinity };
  for (const dialect of dialects) {
    const faults = await scanner.lookAhead(() =>
      countFaults(scanner, size, from, dialect)
    );
    if (faults < best.faults) best = { dialect, faults };
    if (faults === 0) break;
  }
  return best;
}

/** A row that cannot be read counts 1; one that only looks wrong, less. */
async function countFaults(
  scanner: Scanner,
  size: number,
  from: number,
  dialect: Dialect,
): Promise<number> {
  const end = Math.min(size, from + TRIAL_ROWS);
  const row = emptyRow(size);
  const names = new Set<string>();
  let doubt = 0;
  for (let index = from; index < end; index++) {
    try {
      await awaitRow(scanner, index, size);
      const name = await readRow(scanner, dialect, index, row);
      const isRepeat = dialect.naming !== "none" && names.has(name);
      if (isRepeat || row.cells[index] !== 0) doubt = 0.5;
      names.add(name);
    } catch (error) {
      if (error instanceof InputError) return end - index + doubt;
      throw error;
    }
  }
  return doubt;
}
