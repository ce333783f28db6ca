const QUOTED_LENGTH = 60;

/** Spells out the characters that a terminal would obey or hide. */
export function visible(text: string): string {
  return text.replace(
    // deno-lint-ignore no-control-regex
    /[\x00-\x1f\x7f-\xa0\u200b\u200e\u200f\u2028-\u202f\u2066-\u2069\ufeff]/g,
    (hidden) => `\\u${hidden.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A user's text as a message shows it: quoted, short and harmless. */
export function quote(text: string): string {
  const tail = text.length > QUOTED_LENGTH ? "..." : "";
  return `"${visible(text.slice(0, QUOTED_LENGTH).toWellFormed())}${tail}"`;
}

/** Any value that a caller passed, as a message shows it. */
export function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number" || value === undefined || value === null) {
    return String(value);
  }
  return Array.isArray(value) ? "an array" : `a value of type ${typeof value}`;
}

/** "1 row", "2 rows". The noun's plural must end in a plain s. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "200,000". Loading the locale takes 15 ms, so it is for refusals only. */
export function grouped(count: number): string {
  return count.toLocaleString("en");
}

/** "a, b and c". Past `most` items, the rest are only counted. */
export function listed(
  items: readonly (string | number)[],
  most: number = 20,
): string {
  const shown = items.slice(0, most);
  if (items.length > most) shown.push(`${items.length - most} more`);
  const last = shown.pop() ?? "none";
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : String(last);
}
