/** Reads a matrix that starts with its size: the contest's format, or PHYLIP. */
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type MatrixJob } from "../../../island/matrix.ts";
import { parseCount } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { CellParser } from "../distances.ts";
import { diagonalIs } from "../layout/rules.ts";
import { type Naming, NAMINGS, namingsAgree } from "./naming.ts";
import { RowReader, type RowStyle } from "./row.ts";
import { chooseStyle, type PhylipChoice, tryStyle } from "./style.ts";

/** Starts on the count's line. The rows stream, in O(n) memory. */
export async function readPhylip<Result>(
  scanner: Scanner,
  choice: PhylipChoice,
  job: MatrixJob<Result>,
): Promise<Result> {
  const things = choice.input === "contest" ? "seaside countries" : "samples";
  const size = parseCount(scanner.peekLine(), things, job.sizes, scanner.line);
  scanner.endLine(scanner.lineEnd());
  const reader = new RowReader(scanner, size, new CellParser(job));
  await reader.awaitRow(0);
  let style = await chooseStyle(reader, choice, job);
  // A file may show its naming only late, with one name like "E coli". These
  // are the later namings that have given every row so far the same name.
  let possible = style.naming === "none"
    ? []
    : NAMINGS.slice(NAMINGS.indexOf(style.naming) + 1);
  const labels = new Labels();
  const sink = job.start({
    size,
    part: style.part,
    labels: style.labels ? labels.list : undefined,
  });
  const row = emptyRow(size);
  for (let index = 0; index < size; index++) {
    if (possible.length > 0) {
      await reader.awaitRow(index);
      const agrees = (other: Naming): boolean =>
        namingsAgree(scanner, style.naming, other);
      const differing = possible.filter((other) => !agrees(other));
      if (differing.length > 0) {
        style = await settleNaming(reader, index, style, differing, job);
      }
      possible = possible.filter(agrees);
    }
    await reader.read(style, index, row, labels);
    if (index === size - 1) await reader.requireEnd();
    sink.add(row);
  }
  return sink.finish();
}

/** Where namings part ways: the first of them that reads the rows from `index` on. */
async function settleNaming(
  reader: RowReader,
  index: number,
  style: RowStyle,
  others: readonly Naming[],
  { similarity = 0, note }: MatrixJob<unknown>,
): Promise<RowStyle> {
  const { scanner } = reader;
  const fitting: Naming[] = [];
  for (const naming of [style.naming, ...others]) {
    const trial = await tryStyle(reader, { ...style, naming }, index);
    if (!trial.refusal && diagonalIs(trial, similarity)) fitting.push(naming);
  }
  const [naming = style.naming] = fitting;
  if (
    naming === "bytes" && fitting.includes("characters") &&
    !namingsAgree(scanner, naming, "characters")
  ) {
    note(
      `line ${scanner.line}: took names to have 10 bytes, as in PHYLIP. ` +
        "With 10 characters the file also reads, and differently. A space " +
        "or tab after each name settles it.",
    );
  }
  return { ...style, naming };
}
