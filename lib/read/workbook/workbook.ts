/**
 * One sheet of an .xlsx workbook as a table.
 *
 * The file is a zip archive of XML parts, which find one another through links.
 * The archive links to the workbook's part, which lists the sheets. That part
 * links to each sheet, and to the strings and styles that all sheets share.
 */

import { fold } from "../../typed_text.ts";
import { unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import type { Chunks } from "../decode.ts";
import { heldTable, type Table } from "../table/table.ts";
import { type Archive, decoded, openArchive, refuseDamage } from "./archive.ts";
import { readCells, readStrings } from "./cells.ts";
import { type Percentages, readFormats } from "./number_formats.ts";

/** A link from one part to another. */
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

/** What the workbook's own part says. */
interface Contents {
  readonly links: readonly Link[];
  /** Without those that are only a chart. */
  readonly sheets: readonly Worksheet[];
  /** Whether dates count from 1904, as on old Macs, and not from 1900. */
  readonly isFrom1904: boolean;
}

/**
 * The sheet that is `wanted`, or else the first that is not hidden, without its
 * first `skip` rows. Time and memory are O(that sheet and the shared parts).
 */
export async function readWorkbook(
  chunks: Chunks,
  wanted: string | undefined,
  skip: number,
  percentages: Percentages,
  note: Note,
): Promise<Table> {
  const archive = await openArchive(chunks);
  const { links, sheets, isFrom1904 } = await readContents(archive);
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
    links.find((link) => link.kind === kind && archive.has(link.path))
  );
  const shared = {
    strings: strings ? await readStrings(archive, strings.path) : [],
    formats: styles ? await readFormats(archive, styles.path) : [],
    isFrom1904,
  };
  const { rows, hasFractions } = await readCells(
    archive,
    sheet.path,
    shared,
    percentages,
  );
  const keptRows = rows.filter(({ line }) => line > skip);
  const choice = `the sheets are ${listed(names)}`;
  if (keptRows.length === 0) {
    const found = `nothing in the sheet ${quote(sheet.name)}`;
    const remedy = `${choice}, and ${option("sheet")} chooses`;
    throw unexpected(found, names.length > 1 ? `data: ${remedy}` : "data");
  }
  if (names.length > 1) {
    note(`reading the sheet ${quote(sheet.name)}; ${choice}`);
  }
  return heldTable(keptRows, hasFractions);
}

async function readContents(archive: Archive): Promise<Contents> {
  const main = await findMainPart(archive);
  const links = await readLinks(archive, main);
  const sheets: Worksheet[] = [];
  let [isWorkbook, isFrom1904] = [false, false];
  await archive.read(main, {
    open(element, readAttributes) {
      const attributes = readAttributes();
      isWorkbook ||= element === "workbook";
      isFrom1904 ||= /1|true/.test(attributes.date1904 ?? "");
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
  // A Word document has a main part too.
  return isWorkbook ? { links, sheets, isFrom1904 } : refuseOtherZip(archive);
}

/** Where the archive's own links lead, or else where Excel puts it. */
async function findMainPart(archive: Archive): Promise<string> {
  const links = await readLinks(archive, "");
  const linked = links.find(({ kind }) => kind === "officeDocument")?.path;
  const main = [linked ?? "", "xl/workbook.xml"].find((path) =>
    /\.xml$/i.test(path) && archive.has(path)
  );
  return main ?? refuseOtherZip(archive);
}

/** The links of a part such as xl/workbook.xml are in xl/_rels/workbook.xml.rels. */
async function readLinks(archive: Archive, part: string): Promise<Link[]> {
  const links: Link[] = [];
  const list = part.replace(/[^/]*$/, "_rels/$&.rels");
  if (!archive.has(list)) return links;
  await archive.read(list, {
    open(_, attributes) {
      const { Id: id, Type: type = "", Target: target = "" } = attributes();
      const path = resolved(decoded(target), part);
      links.push({ id, kind: type.replace(/.*\//, ""), path });
    },
  });
  return links;
}

/** A link's target starts from the archive's root, or from its part's folder. */
function resolved(target: string, part: string): string {
  const folders = /^[/\\]/.test(target) ? [] : part.split("/").slice(0, -1);
  for (const step of target.split(/[/\\]/)) {
    if (step === "..") folders.pop();
    else if (step !== "." && step !== "") folders.push(step);
  }
  return folders.join("/");
}

function refuseOtherZip(archive: Archive): never {
  const found = archive.has("content.xml")
    ? "an OpenDocument file (.ods)"
    : "a zip archive that is no .xlsx workbook";
  throw unexpected(found, "the sheet saved as .xlsx or CSV");
}
