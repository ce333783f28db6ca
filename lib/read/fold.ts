/** What a spreadsheet may leave in a cell, unseen. */
const UNSEEN = /[\p{Cc}\p{Cf}]/gu;

/** The text as one would type it: single spaces, and nothing unseen. */
export function typed(text: string): string {
  return text.replace(/\s/g, " ").replace(UNSEEN, "").replace(/ +/g, " ")
    .trim();
}

/** A heading or label as it is compared: no case, padding or Unicode form. */
export function fold(text: string): string {
  return typed(text).normalize().toLowerCase();
}
