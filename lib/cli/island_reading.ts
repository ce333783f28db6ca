/** Joins the readers of a matrix to the program's input. */

import type { MatrixJob } from "../island/matrix.ts";
import type { Layout } from "../read/matrix/layout/layout.ts";
import { readMatrixText, TEXT_FORMATS } from "../read/matrix/text.ts";
import { readCall } from "./reading.ts";
import type { Call } from "./run.ts";

/** The kinds of input that need the CSV library. */
export const TABLE_FORMATS = ["table", "pairs"] as const;

/** What the flags say of the matrix's form. */
export interface MatrixForm {
  readonly input?: typeof TEXT_FORMATS[number] | typeof TABLE_FORMATS[number];
  readonly layout?: Layout;
  readonly column?: string;
  readonly name?: string;
}

/** Reads the call's input for the job. */
export function readMatrix<Result>(
  call: Call,
  { input, layout, column }: MatrixForm,
  job: MatrixJob<Result>,
): Promise<Result> {
  const text = TEXT_FORMATS.find((one) => one === input);
  const form = TABLE_FORMATS.find((one) => one === input);
  return readCall<Result>(call, {
    kind: "matrix",
    text: (scanner, asTable) =>
      form || column
        ? asTable()
        : readMatrixText(scanner, { input: text, layout }, job, asTable),
    table: text ? undefined : async (table) => {
      const { matrixReader } = await import("../read/matrix/table.ts");
      return matrixReader(table, { input: form, layout, column }, job);
    },
  });
}
