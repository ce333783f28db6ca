/** Reads a matrix that starts with its size: the contest's format, or PHYLIP. */
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type MatrixJob } from "../../../island/matrix.ts";
import { parseCount } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import type { Layout } from "../layout/layout.ts";
import { diagonalIs } from "../layout/rules.ts";
import { type Naming, NAMINGS, namingsAgree } from "./naming.ts";
import { awaitEnd, awaitRow, readRow, type RowStyle } from "./row.ts";
import { chooseStyle, tryStyle } from "./style.ts";

/** What the user has said of the rows. Without it, they tell. */
export interface PhylipChoice {
  readonly input?: "contest" | "phylip";
  readonly layout?: Layout;
}

/** Starts on the count's line. The rows stream, in O(n) memory. */
export async function readPhylip<Result>(
  scanner: Scanner,
  choice: PhylipChoice,
  job: MatrixJob<Result>,
): Promise<Result> {
  const things = choice.input === "contest" ? "seaside countries" : "samples";
  const size = parseCount(scanner.peekLine(), things, job.sizes, scanner.line);
  scanner.endLine(scanner.lineEnd());
  await awaitRow(scanner, 0, size);
  let style = await chooseStyle(scanner, size, choice, job);
  // A file may show its naming only late, with one name like "E coli".
  let others = style.naming === "none"
    ? []
    : NAMINGS.slice(NAMINGS.indexOf(style.naming) + 1);
  const labels = new Labels();
  const sink = job.start({
    size,
    part: style.part,
    labels: style.labels ? labels.list : undefined,
  });
  const row = emptyRow(size);
  for (let leaf = 0; leaf < size; leaf++) {
    if (others.length > 0) {
      await awaitRow(scanner, leaf, size);
      const agrees = (other: Naming): boolean =>
        namingsAgree(scanner, style.naming, other);
      const differing = others.filter((other) => !agrees(other));
      if (differing.length > 0) {
        style = await settleNaming(scanner, size, leaf, style, differing, job);
      }
      others = others.filter(agrees);
    }
    const name = await readRow(scanner, style, leaf, row);
    if (style.labels) labels.add(name, row.line);
    if (leaf === size - 1) await awaitEnd(scanner, size);
    sink.add(row);
  }
  return sink.finish();
}

/** Where namings part ways: the first of them that reads the rows from `leaf` on. */
async function settleNaming(
  scanner: Scanner,
  size: number,
  leaf: number,
  style: RowStyle,
  others: readonly Naming[],
  { similarity = 0, note }: MatrixJob<unknown>,
): Promise<RowStyle> {
  const reading: Naming[] = [];
  for (const naming of [style.naming, ...others]) {
    const trial = await tryStyle(scanner, size, leaf, { ...style, naming });
    if (!trial.refusal && diagonalIs(trial, similarity)) reading.push(naming);
  }
  const [naming = style.naming] = reading;
  if (
    naming === "bytes" && reading.includes("characters") &&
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
