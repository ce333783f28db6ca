/**
 * Lets a message name an option without knowing who will read it. A caller of
 * the library sees `method: "nj"`, and a user of a program `--method nj`.
 */

/** Words an option, and the value to give it if there is one. */
export type Spelling = (name: string, value?: string) => string;

/** Users' text cannot pass for this, as messages spell out every NUL in it. */
const MENTION = /\0([^\0]*)\0([^\0]*)\0/g;

/** Stands for an option in a message or a note, until `spelled` words it. */
export function option(name: string, value: string = ""): string {
  return `\0${name}\0${value}\0`;
}

/** The text with each `option` in it worded. */
export function spelled(text: string, spell: Spelling): string {
  return text.replace(
    MENTION,
    (_, name: string, value: string) => spell(name, value || undefined),
  );
}

/** The names of the options that the text mentions. */
export function optionsIn(text: string): string[] {
  return Array.from(text.matchAll(MENTION), ([, name]) => name);
}

/** As a property of the library's options. */
export function asProperty(name: string, value?: string): string {
  return value === undefined
    ? `the ${name} option`
    : `${name}: ${/^\d[\d.e+-]*$/.test(value) ? value : JSON.stringify(value)}`;
}

/** Hears what the owner of the input should be told. The text may hold an `option`. */
export type Note = (text: string) => void;
