/** One sheet of an .xlsx workbook as a table. */

import { fold } from "../../fold.ts";
import { unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import type { Chunks } from "../decode.ts";
import { heldTable, type Table } from "../table/table.ts";
import { type Archive, decoded, openArchive, refuseDamage } from "./archive.ts";
import { readCells, readStrings } from "./cells.ts";
import { readFormats } from "./number_formats.ts";

/** A link from the workbook to another part. */
interface Link {
  readonly id?: string;
  /** Such as worksheet, chartsheet or styles. */
  readonly kind: string;
  readonly path: string;
}

interface Worksheet {
  readonly name: string;
  readonly isShown: boolean;
  readonly path: string;
}

/** Holds the whole sheet: the one named, or else the first that is not hidden. */
export async function readWorkbook(
  chunks: Chunks,
  wanted: string | undefined,
  skip: number,
  note: Note,
): Promise<Table> {
  const archive = await openArchive(chunks);
  const main = mainPartOf(archive);
  const links = await readLinks(archive, main);
  const { sheets, epoch } = await readContents(archive, main, links);
  const names = sheets.filter(({ isShown }) => isShown).map(({ name }) =>
    quote(name)
  );
  const sheet = sheets.find(({ name, isShown }) =>
    wanted === undefined ? isShown : fold(name) === fold(wanted)
  );
  if (sheet === undefined) {
    const found = wanted ? `no sheet named ${quote(wanted)}` : "no sheet";
    throw unexpected(found, `one of ${listed(names)}`);
  }
  const [strings, styles] = ["sharedStrings", "styles"].map((kind) =>
    links.find((link) =>
      link.kind === kind && archive.paths.includes(link.path)
    )
  );
  const rows = await readCells(archive, sheet.path, {
    strings: strings ? await readStrings(archive, strings.path) : [],
    formats: styles ? await readFormats(archive, styles.path, epoch) : [],
  });
  const head = rows.filter(({ line }) => line > skip);
  const choice = `the sheets are ${listed(names)}, and ${
    option("sheet")
  } chooses`;
  if (head.length === 0) {
    const found = `nothing in the sheet ${quote(sheet.name)}`;
    throw unexpected(found, names.length > 1 ? `data: ${choice}` : "data");
  }
  if (names.length > 1) {
    note(`reading the sheet ${quote(sheet.name)}; ${choice}`);
  }
  return heldTable(head);
}

function mainPartOf({ paths }: Archive): string {
  const main = paths.find((path) => /^xl\/workbook[^/]*\.xml$/.test(path));
  if (main) return main;
  const found = paths.includes("content.xml")
    ? "an OpenDocument file (.ods)"
    : "a zip archive that is no .xlsx workbook";
  throw unexpected(found, "the sheet saved as .xlsx or CSV");
}

async function readLinks(archive: Archive, main: string): Promise<Link[]> {
  const links: Link[] = [];
  await archive.read(main.replace(/[^/]*$/, "_rels/$&.rels"), {
    open(_, attributes) {
      const { Id: id, Type: type = "", Target: target = "" } = attributes();
      // A target starts from the root, or from the workbook's own folder.
      const path = decoded(target).replace(
        /^(?:(\/|\.\.\/)|\.\/)?/,
        (_, root) => root ? "" : "xl/",
      );
      links.push({ id, kind: type.replace(/.*\//, ""), path });
    },
  });
  return links;
}

/** The worksheets, without charts; and the time from which dates count. */
async function readContents(
  archive: Archive,
  main: string,
  links: readonly Link[],
): Promise<{ sheets: Worksheet[]; epoch: number }> {
  const sheets: Worksheet[] = [];
  let epoch = Date.UTC(1899, 11, 30);
  await archive.read(main, {
    open(element, read) {
      const attributes = read();
      if (/1|true/.test(attributes.date1904 ?? "")) {
        epoch = Date.UTC(1904, 0, 1);
      }
      if (element !== "sheet") return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))
        ?.[1];
      const { kind, path } = links.find((link) => link.id === id) ??
        refuseDamage();
      const isShown = !/hidden/i.test(attributes.state ?? "");
      if (kind === "worksheet") {
        sheets.push({ name: decoded(attributes.name), isShown, path });
      }
    },
  });
  return { sheets, epoch };
}
