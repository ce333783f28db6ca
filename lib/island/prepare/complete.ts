/** Lets only distances through to a method: nothing missing, nothing below 0. */
import { unexpected } from "../../input_error.ts";
import { option } from "../../options.ts";
import { quote } from "../../wording.ts";
import { countryName } from "../island.ts";
import { columnsOf, type Outline, type Row, type RowSink } from "../matrix.ts";

/** O(1) for a plain row, and O(n) for any other. */
export function completed<Result>(
  outline: Outline,
  next: RowSink<Result>,
): RowSink<Result> {
  const { size, part, labels } = outline;
  let leaf = 0;
  // PHYLIP names a column only when its row comes, so a refusal may wait.
  let fault:
    | { row: Row; leaf: number; column: number; cell: number }
    | undefined;
  return {
    add(row) {
      row.cells[leaf] ||= 0;
      if (!row.isPlain && !fault) {
        const [first, end] = columnsOf({ part, diagonal: true }, leaf, size);
        const at = row.cells.subarray(first, end).findIndex((cell) =>
          !(cell >= 0)
        );
        if (at >= 0) {
          fault = {
            row: { ...row },
            leaf,
            column: first + at,
            cell: row.cells[first + at],
          };
        }
      }
      leaf++;
      if (!fault) return next.add(row);
      if (labels && labels.length <= fault.column) return;
      const [a, b] = [fault.leaf, fault.column].map((one) =>
        countryName(one + 1, labels)
      );
      const place = `in column ${b} of row ${a}`;
      const { missingAs, line } = fault.row;
      if (fault.cell < 0) {
        throw unexpected(
          `${fault.cell} ${place}`,
          "a distance that is not negative",
          line,
        );
      }
      const found = missingAs === undefined
        ? `no distance between ${b} and ${a}`
        : `a missing distance (${
          missingAs ? quote(missingAs) : "an empty cell"
        }) ${place}`;
      throw unexpected(
        found,
        `a number for every pair.\n${
          option("missing", "X")
        } gives each missing one the distance X, and ${
          option("missing", "drop")
        } leaves samples out`,
        line,
      );
    },
    finish: () => next.finish(),
  };
}
