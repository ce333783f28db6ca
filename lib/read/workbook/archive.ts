// deno-lint-ignore-file no-import-prefix -- by URL there is no import map
/** The parts of an .xlsx file: XML documents in a zip archive. */
import { Parser } from "npm:saxen@11.2.0";
import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from "npm:@zip.js/zip.js@2.25.1/lib/zip-core.js";
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import type { Chunks } from "../decode.ts";

const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
};

/** Hears a document's elements, by their names without any prefix. */
export interface Listener {
  open?(
    element: string,
    attributes: () => Record<string, string | undefined>,
  ): void;
  text?(text: string): void;
  close?(element: string): void;
}

/** An archive that is held in memory. */
export interface Archive {
  has(path: string): boolean;
  /** Refuses a part that is missing or damaged, or that takes the unpacked bytes past the limit. */
  read(path: string, listener: Listener): Promise<void>;
}

/**
 * Refuses a file past the limit. The zip library fails on a part that unpacks
 * to more than it claims, so the claimed sizes can be trusted.
 */
export async function openArchive(chunks: Chunks): Promise<Archive> {
  const copies: Uint8Array<ArrayBuffer>[] = [];
  let [packed, unpacked] = [0, 0];
  for await (const chunk of chunks) {
    requireSize(packed += chunk.length);
    copies.push(chunk.slice());
  }
  const file = new Uint8Array(await new Blob(copies).arrayBuffer());
  const zip = new ZipReader(new Uint8ArrayReader(file), {
    useWebWorkers: false,
    checkCrc32: true,
  });
  const entries = await zip.getEntries().catch(refuseDamage);
  const byPath = new Map(
    entries.map((entry) => [normalizedPath(entry.filename), entry]),
  );
  return {
    has: (path) => byPath.has(normalizedPath(path)),
    async read(path, listener) {
      const entry = byPath.get(normalizedPath(path));
      if (!entry || entry.directory) refuseDamage();
      requireSize(unpacked += entry.uncompressedSize);
      const bytes = await entry.getData(new Uint8ArrayWriter()).catch(
        refuseDamage,
      );
      parse(new TextDecoder(encodingOf(bytes)).decode(bytes), listener);
    },
  };
}

/** Refuses a workbook that cannot be made sense of. */
export function refuseDamage(): never {
  throw unexpected(
    "a workbook that is damaged or cut short",
    "one that is saved again, as .xlsx or CSV",
  );
}

/** The text of an attribute or element, with its entities decoded. */
export function decoded(text: string = ""): string {
  // The parser's own decoder cuts a character past U+FFFF short.
  // A leading 0 lets `Number` read both kinds of code: "0x41" and "065" are 65.
  return !text.includes("&") ? text : text.replace(
    /&(?:#(x0*[\da-f]{1,5}|0*\d{1,6})|(amp|lt|gt|quot|apos));/gi,
    (entity, code, name) =>
      code
        ? String.fromCodePoint(Number(`0${code}`))
        : ENTITIES[name] ?? entity,
  );
}

/** Writers differ in a path's letter case, slashes and escapes. */
function normalizedPath(path: string): string {
  const slashed = path.replaceAll("\\", "/").replace(/^\//, "");
  return encodeURI(slashed.toWellFormed()).replaceAll("%25", "%").toLowerCase();
}

/** XML is in UTF-8, unless it starts with the byte order mark of UTF-16. */
function encodingOf([first]: Uint8Array): string {
  if (first === 0xff) return "utf-16le";
  return first === 0xfe ? "utf-16be" : "utf-8";
}

function parse(xml: string, { open, text, close }: Listener): void {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const parser = new Parser();
  parser.on(
    "openTag",
    (name: string, attributes: () => Record<string, string>) =>
      open?.(local(name), attributes),
  );
  parser.on("closeTag", (name: string) => close?.(local(name)));
  parser.on("text", (raw: string) => text?.(decoded(raw)));
  parser.on("cdata", (raw: string) => text?.(raw));
  parser.on("error", refuseDamage);
  parser.parse(xml);
}

function requireSize(bytes: number): void {
  if (bytes <= LIMITS.workbookBytes) return;
  throw unexpected(
    `a workbook that unpacks past the limit of ${
      LIMITS.workbookBytes / 2 ** 20
    } MiB`,
    "the sheet saved as CSV",
  );
}
