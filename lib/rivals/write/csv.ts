/**
 * The `csv` format. A pair's row has the difference in each subject, and in total:
 *
 *     first,second,Art,Music,total
 *     ada,bo,2,1,3
 */
import { csvCell, distinctHeadings } from "../../csv_cell.ts";
import { writeRecords } from "./records.ts";
import { writeNames, type Writer } from "./writer.ts";

/** A header, and a row for each pair or student. */
export const CSV: Writer = {
  *pairs(listing, subjects) {
    // Programs look for our own three headings, so in a clash a subject's gives way.
    const [first, second, total, ...labels] = distinctHeadings(
      ["first", "second", "total", ...subjects],
    );
    const headings = [first, second, ...labels, total];
    yield `${headings.map(csvCell).join(",")}\n`;
    const commas = subjects.map(() => ",");
    yield* writeRecords(listing, {
      prefixes: ["", ",", ...commas, ","],
      ending: "\n",
      escape: csvCell,
    });
  },
  *names(names, students) {
    yield "name\n";
    yield* writeNames(names, students, csvCell);
  },
};
