/** Words that messages share, and users' text made safe to print. */

/** How many characters a message keeps at each end of a long text. */
const KEPT_START = 20;
const KEPT_END = 40;

/** What a terminal would obey: controls but the tab, line breaks and overrides. */
// deno-lint-ignore no-control-regex
const OBEYED = /[\x00-\x08\n-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e]/g;
/** What it would hide: tabs, spaces that do not break or have no width, and direction marks. */
const HIDDEN = /[\t\xa0\u200b\u200e\u200f\u202a-\u202f\u2066-\u2069\ufeff]/g;

/** For a result: spells out the characters that a terminal would obey. */
export function harmless(text: string): string {
  return text.replace(OBEYED, spellOut);
}

/** For a message: also spells out those that a terminal would hide. */
export function visible(text: string): string {
  return harmless(text).replace(HIDDEN, spellOut);
}

/** JSON that is harmless too. The escapes are JSON's own, so it means the same. */
export function toJson(value: unknown): string {
  return harmless(JSON.stringify(value));
}

function spellOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * A user's text as a message shows it: quoted, short and harmless. Long text
 * loses its middle, since two paths often differ only at their ends.
 */
export function quote(text: string): string {
  const shown = text.length > KEPT_START + KEPT_END
    ? `${text.slice(0, KEPT_START)}...${text.slice(-KEPT_END)}`
    : text;
  return quoteWhole(shown.toWellFormed());
}

/** As `quote`, but never cut short. */
export function quoteWhole(text: string): string {
  return `"${visible(text)}"`;
}

/** As `quote`, but whole if another of the names would be cut to the same. */
export function quoteAmong(name: string, names: readonly string[]): string {
  if (name.length <= KEPT_START + KEPT_END) return quote(name);
  const [start, end] = [name.slice(0, KEPT_START), name.slice(-KEPT_END)];
  const hasDouble = names.some((other) =>
    other !== name && other.startsWith(start) && other.endsWith(end)
  );
  return hasDouble ? quoteWhole(name.toWellFormed()) : quote(name);
}

/** Any value that a caller passed, as a message shows it. */
export function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number" || value === undefined || value === null) {
    return String(value);
  }
  return Array.isArray(value) ? "an array" : `a value of type ${typeof value}`;
}

/** "1 row", "2 rows". The noun must form its plural by adding an s. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "200,000". Loading the locale takes 15 ms, so it is for refusals only. */
export function grouped(count: number): string {
  return count.toLocaleString("en");
}

/** "a, b and c". Past `most` items, the rest are only counted, and never shown. */
export function listed<Item extends string | number>(
  items: readonly Item[],
  most: number = 20,
  show: (item: Item) => string = String,
): string {
  const shown = items.slice(0, most).map((item) => show(item));
  if (items.length > most) shown.push(`${items.length - most} more`);
  const last = shown.pop() ?? "none";
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : last;
}
