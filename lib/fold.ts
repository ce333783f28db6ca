/**
 * Tidies text, so that cells which look alike compare as equal. For " Ada  LI",
 * `typed` gives "Ada LI", which is fit to show, and `fold` gives "ada li".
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
