/**
 * Tells from a gradebook's first rows whether it may hold earlier weeks. Only then
 * are its rows kept to be searched, so a gradebook with none pays nothing.
 */
import { type Columns, nameIn } from "../gradebook/gradebook.ts";
import { sampleOf, type Table } from "../table/table.ts";

/** Names differ from marks, addresses and most IDs in which of these they hold. */
const INGREDIENTS = [/\p{L}/u, /\d/, /@/, /\./];

/** False only if no column has a week's heading, or could be full of partners' names. */
export function mayHoldWeeks(table: Table, columns: Columns): boolean {
  const { headings, name, subjects, within, across } = columns;
  const used = [...name, ...subjects, ...within, ...across];
  const rows = sampleOf(table);
  const nameKinds = new Set(
    rows.map(({ cells, line }) => kindOf(nameIn(cells, name) || String(line))),
  );
  return headings.some((heading, column) => {
    if (used.includes(column)) return false;
    if (/group|partner/i.test(heading)) return true;
    // Partner cells all differ, as those of a class or a grade do not.
    const filled = rows.map(({ cells }) => cells[column]).filter((cell) =>
      cell && cell !== heading
    );
    const likeNames = [...new Set(filled)].filter((cell) =>
      nameKinds.has(kindOf(cell))
    );
    return likeNames.length >= filled.length / 2;
  });
}

function kindOf(text: string): string {
  return INGREDIENTS.map((pattern) => pattern.test(text)).join();
}
