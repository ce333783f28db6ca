/**
 * Text as people type it. Cells that look alike compare as equal: for " Ada  LI",
 * `typed` gives "Ada LI", which is fit to show, and `fold` gives "ada li". A list
 * after a flag has commas and perhaps quotes: `a,b,"c, d"`.
 */

/** What a spreadsheet may leave in a cell, unseen. */
const UNSEEN = /[\p{Cc}\p{Cf}]/gu;

/** Longer text is left as it is: nobody types it, and replacing in it takes much memory. */
const LONGEST_TYPED = 4096;

/** The text as one would type it: single spaces, and nothing unseen. */
export function typed(text: string): string {
  if (text.length > LONGEST_TYPED) return text;
  return text.replace(/\s/g, " ").replace(UNSEEN, "").replace(/ +/g, " ")
    .trim();
}

/** A heading or label as it is compared: no case, padding or Unicode form. */
export function fold(text: string): string {
  return typed(text).normalize().toLowerCase();
}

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
