/**
 * Reads a matrix that starts with a count of its samples:
 *
 *     PHYLIP        the contest's format
 *     3             3
 *     a 0 3 4       0 3 4
 *     b 3 0 5       3 0 5
 *     c 4 5 0       4 5 0
 *
 * The first rows decide the layout. They might not show where names end, as the
 * first name with a space in it can come on any row. Each rule for that is called
 * a naming (see naming.ts). The reader keeps the other namings in reserve, and
 * tries them at the row where they first give a different name.
 */
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type MatrixJob } from "../../../island/matrix.ts";
import { parseCount } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { CellParser } from "../distances.ts";
import { diagonalIs } from "../layout/rules.ts";
import { type Naming, NAMINGS, namingsAgree } from "./naming.ts";
import { RowReader, type RowStyle } from "./row.ts";
import { chooseStyle, type PhylipChoice } from "./style.ts";

/**
 * Reads the matrix for the job. The scanner must be on the count's line. The
 * rows stream, in O(n) memory.
 */
export async function readPhylip<Result>(
  scanner: Scanner,
  choice: PhylipChoice,
  job: MatrixJob<Result>,
): Promise<Result> {
  // The contest's problem calls its samples seaside countries.
  const things = choice.input === "contest" ? "seaside countries" : "samples";
  const size = parseCount(scanner.peekLine(), things, job.sizes, scanner.line);
  scanner.endLine(scanner.lineEnd());
  const reader = new RowReader(scanner, size, new CellParser(job));
  await reader.awaitRow(0);
  let style = await chooseStyle(reader, choice, job);
  // These namings have given every row so far the same name as the chosen one.
  let reserves = style.naming === "none"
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
    if (reserves.length > 0) {
      await reader.awaitRow(index);
      const agrees = (other: Naming): boolean =>
        namingsAgree(scanner, style.naming, other);
      const differing = reserves.filter((other) => !agrees(other));
      if (differing.length > 0) {
        style = await settleNaming(reader, index, style, differing, job);
      }
      reserves = reserves.filter(agrees);
    }
    await reader.read(style, index, row, labels);
    if (index === size - 1) await reader.requireEnd();
    sink.add(row);
  }
  return sink.finish();
}

/**
 * The style for the rows from `index` on, where the `others` disagree with its
 * naming. It takes the first naming that reads the next rows, and keeps the
 * present one if none does. It may give a note.
 */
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
    const trial = await reader.tryStyle({ ...style, naming }, index);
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
