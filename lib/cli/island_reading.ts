/** Joins the readers of a matrix to the program's input. */

import type { MatrixJob } from "../island/matrix.ts";
import type { MatrixForm } from "../read/matrix/form.ts";
import { readMatrixText } from "../read/matrix/text.ts";
import { readCall } from "./reading.ts";
import type { Call } from "./run.ts";

/** The content tells all. */
export const ANY_FORM: MatrixForm = { text: {}, table: {} };

/** Reads the call's input for the job. A table loads its readers only now. */
export function readMatrix<Result>(
  call: Call,
  form: MatrixForm,
  job: MatrixJob<Result>,
): Promise<Result> {
  const { text: textChoice, table: tableChoice } = form;
  return readCall<Result>(call, {
    kind: "matrix",
    text: (scanner, asTable) =>
      textChoice
        ? readMatrixText(scanner, textChoice, job, asTable)
        : asTable(),
    table: tableChoice && (async (table) => {
      const { matrixReader } = await import("../read/matrix/table.ts");
      return matrixReader(table, tableChoice, job);
    }),
  });
}
