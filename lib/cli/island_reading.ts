/** Reads the program's input as a matrix, whether it is text or a table. */

import type { MatrixJob } from "../island/matrix.ts";
import type { MatrixForm } from "../read/matrix/form.ts";
import { readMatrixText, TEXT_FORMATS } from "../read/matrix/text.ts";
import { readCall, type TableReaderFor } from "./reading.ts";
import type { Call } from "./run.ts";

/** The form when no flag describes the file, so that all is told from its content. */
export const ANY_FORM: MatrixForm = {};

/** Feeds the matrix in the call's input to the job, and gives the job's result. */
export function readMatrix<Result>(
  call: Call,
  form: MatrixForm,
  job: MatrixJob<Result>,
): Promise<Result> {
  const readerFor: TableReaderFor<Result> = async (table) => {
    const { matrixReader } = await import("../read/matrix/table.ts");
    return matrixReader(table, form, job);
  };
  const isText = TEXT_FORMATS.some((one) => one === form.input);
  return readCall<Result>(call, {
    kind: "matrix",
    text: (scanner, asTable) => readMatrixText(scanner, form, job, asTable),
    table: isText ? undefined : readerFor,
  });
}
