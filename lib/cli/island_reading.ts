/**
 * Reads the program's input as a matrix. There are two readers: one of text, for
 * PHYLIP, NEXUS and the contest's format, and one of tables. The flags may rule
 * either out, and its part of the `MatrixForm` is then absent.
 */

import type { MatrixJob } from "../island/matrix.ts";
import type { MatrixForm } from "../read/matrix/form.ts";
import { readMatrixText } from "../read/matrix/text.ts";
import { readCall, type TableReaderFor } from "./reading.ts";
import type { Call } from "./run.ts";

/** The form when no flag describes the file, so that all is told from its content. */
export const ANY_FORM: MatrixForm = { text: {}, table: {} };

/** Feeds the matrix in the call's input to the job, and gives the job's result. */
export function readMatrix<Result>(
  call: Call,
  form: MatrixForm,
  job: MatrixJob<Result>,
): Promise<Result> {
  const readerFor: TableReaderFor<Result> = async (table) => {
    const { matrixReader } = await import("../read/matrix/table.ts");
    return matrixReader(table, form.table ?? {}, job);
  };
  return readCall<Result>(call, {
    kind: "matrix",
    text(scanner, asTable) {
      if (form.text === undefined) return asTable();
      return readMatrixText(scanner, form.text, job, asTable);
    },
    table: form.table === undefined ? undefined : readerFor,
  });
}
