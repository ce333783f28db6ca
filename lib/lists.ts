/** Lists as people type them after a flag: `a,b,"c, d"`. */

/** After the start or a comma: text in double quotes, or anything up to the next comma. */
const ITEM = /(?:^|,)\s*(?:"((?:[^"]|"")*)"\s*(?=,|$)|([^,]*))/g;

/** The items. Double quotes protect one that holds a comma. O(text). */
export function splitList(list: string | readonly string[]): readonly string[] {
  if (typeof list !== "string") return list;
  return Array.from(
    list.matchAll(ITEM),
    ([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain.trim(),
  );
}

/** What `splitList` takes apart again. */
export function joinList(items: readonly string[]): string {
  return items.map((item) =>
    /[",]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item
  ).join();
}
