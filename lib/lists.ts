/** Lists as people type them after a flag: `a,b,"c, d"`. */

/**
 * A comma and the item after it. That is either text in double quotes, where `""`
 * stands for one quote, or else anything up to the next comma.
 */
const ITEM = /,\s*(?:"((?:[^"]|"")*)"\s*(?=,|$)|([^,]*))/g;

/** The items, trimmed unless they are quoted. An array is already split. */
export function splitList(list: string | readonly string[]): readonly string[] {
  if (typeof list !== "string") return list;
  // With a comma in front, the first item is like any other, even if it is empty.
  return Array.from(
    `,${list}`.matchAll(ITEM),
    ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare.trim(),
  );
}

/** The items as one list, with quotes around any that holds a comma or a quote. */
export function joinList(items: readonly string[]): string {
  return items.map((item) =>
    /[",]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item
  ).join();
}
