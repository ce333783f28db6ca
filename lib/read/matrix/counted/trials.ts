/** No header names a dialect, so each is tried on the next few rows. */
import { InputError } from "../../../input_error.ts";
import { skipBlanks, wordEnd } from "../../bytes.ts";
import { isNumber } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { peekSample } from "../../sample.ts";
import { draftRow } from "../distances.ts";
import { awaitEnd, type Dialect, dialectsOf, readRow } from "./dialect.ts";
import { NAMINGS } from "./naming.ts";

const FEW_ROWS = 4;
const MANY_ROWS = 1000;
const BARE_LOWER: Dialect = {
  naming: "none",
  layout: "lower",
  hasDiagonal: true,
};

/** How well a dialect reads. */
export interface Trial {
  readonly dialect: Dialect;
  /** A row that cannot be read counts 1; one that only looks wrong, less. */
  faults: number;
  /** Whether a name is a fraction, or a cell is above 0. */
  hasFractionForName: boolean;
  hasDistance: boolean;
  /** Whether each cell just left of the diagonal is 0. */
  endsInZeros: boolean;
}

/** The dialect of the rows that start on the current line. */
export async function chooseDialect(
  scanner: Scanner,
  size: number,
  format?: "contest" | "phylip",
): Promise<Dialect> {
  const best = (dialects: Dialect[], rows?: number): Promise<Trial> =>
    bestTrial(scanner, size, 0, dialects, rows);
  const start = skipBlanks(scanner.bytes, scanner.at);
  const word = scanner.text(start, wordEnd(scanner.bytes, start));
  const isName = !isNumber(word) && word.toLowerCase() !== "nan";
  if (format ? format === "phylip" : isName) {
    const hasTabs = (await peekSample(scanner)).includes("\t");
    const namings = NAMINGS.filter((naming) => hasTabs || naming !== "tabbed");
    return (await best(namings.flatMap(dialectsOf))).dialect;
  }
  // Numbers can be names, but only a clean reading overrules the contest's.
  const [square, ...triangles] = dialectsOf("none");
  const namings = format ? [] : NAMINGS.slice(0, 2);
  const usual = await best([square, ...namings.flatMap(dialectsOf)]);
  if (usual.faults === 0 && usual.dialect.layout === "square") {
    return usual.dialect;
  }
  const bare = await best(triangles);
  const atLength = ({ dialect }: Trial): Promise<Trial> =>
    best([dialect], MANY_ROWS);
  const suspect = [bare, usual].find(mayHideDiagonal);
  if (suspect && Number(word) === 0) {
    const { endsInZeros, hasDistance, faults } = await atLength(suspect);
    if (endsInZeros && (hasDistance || faults >= 1)) return BARE_LOWER;
  }
  if (usual.faults > 0) return bare.faults === 0 ? bare.dialect : square;
  if (bare.faults > 0) return usual.dialect;
  return likelier(await atLength(usual), await atLength(bare));
}

/**
 * A bare lower triangle also reads as one without its diagonal, a row late or
 * with its first column for names. Every row then ends in 0, which those of a
 * true one do only if all its samples are identical.
 */
function mayHideDiagonal({ dialect, endsInZeros, faults }: Trial): boolean {
  const { layout, hasDiagonal } = dialect;
  return layout === "lower" && !hasDiagonal && endsInZeros && faults < 1;
}

/** A bare triangle's first column can pass for names. */
function likelier(named: Trial, bare: Trial): Dialect {
  const breaksTie = !bare.dialect.hasDiagonal && named.hasFractionForName;
  const isBare = bare.faults < named.faults ||
    (bare.faults === named.faults && breaksTie);
  return (isBare ? bare : named).dialect;
}

/** The first dialect with the fewest faults in so many rows from `from` on. */
export async function bestTrial(
  scanner: Scanner,
  size: number,
  from: number,
  dialects: readonly Dialect[],
  rows: number = FEW_ROWS,
): Promise<Trial> {
  const trials: Trial[] = [];
  for (const dialect of dialects) {
    const end = Math.min(size, from + rows);
    const trial = await scanner.lookAhead(() =>
      tryDialect(scanner, size, [from, end], dialect)
    );
    if (trial.faults === 0) return trial;
    trials.push(trial);
  }
  return trials.reduce((best, next) => next.faults < best.faults ? next : best);
}

async function tryDialect(
  scanner: Scanner,
  size: number,
  [index, end]: [number, number],
  dialect: Dialect,
): Promise<Trial> {
  const trial = {
    dialect,
    faults: 0,
    hasFractionForName: false,
    hasDistance: false,
    endsInZeros: true,
  };
  const row = draftRow(size);
  const names = new Set<string>();
  const isBare = dialect.naming === "none";
  try {
    for (; index < end; index++) {
      const name = await readRow(scanner, dialect, index, row);
      if (row.cells[index] !== 0 || (!isBare && names.has(name))) {
        trial.faults = 0.5;
      }
      trial.hasFractionForName ||= isNumber(name) && name.includes(".");
      trial.hasDistance ||= row.cells.some(Boolean);
      trial.endsInZeros &&= !row.cells[index - 1];
      names.add(name);
    }
    if (isBare && dialect.layout !== "square" && end === size) {
      await awaitEnd(scanner, size);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    trial.faults += Math.max(1, end - index);
  }
  return trial;
}
