/** Writes .xlsx files from their XML, so that no library stands on both sides. */
import { crc32, deflateRawSync } from "node:zlib";

const SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const OFFICE =
  "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";

/** The styles from 5 on have the `formats`: each a code, or a built-in ID. */
export const FIRST_FORMAT = 5;

/** A cell is text, a number, `{ value, formula, style }` or `{ xml }`. A sheet with no rows at all is a chart. */
export const workbook = (sheets, merges, formats) =>
  zip(partsOf(sheets, merges, formats));

/** The XML of that workbook, by path. */
export function partsOf(sheets, merges = [], formats = []) {
  const names = Object.keys(sheets);
  const styles = [0, 9, "0.0_%", '[Red]0" days"', 14, ...formats];
  const codes = styles.map((code, k) =>
    typeof code === "number"
      ? ""
      : `<numFmt numFmtId="${164 + k}" formatCode="${
        code.replaceAll('"', "&quot;")
      }"/>`
  );
  const ids = styles.map((code, k) =>
    typeof code === "number" ? code : 164 + k
  );
  const links = (targets) =>
    `<Relationships xmlns="${PACKAGE}/relationships">${
      targets.map(([type, target], k) =>
        `<Relationship Id="r${k}" Type="${OFFICE}/${type}" Target="${target}"/>`
      ).join("")
    }</Relationships>`;
  return {
    "[Content_Types].xml":
      `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels": links([
      ...names.map((
        _,
        k,
      ) => [sheets[names[k]] ? "worksheet" : "chartsheet", `${k}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "/xl/strings.xml"],
    ]),
    "xl/workbook.xml":
      `<workbook xmlns="${SPREADSHEET}" xmlns:r="${OFFICE}"><sheets>${
        names.map((name, k) =>
          `<sheet name="${name}" sheetId="${k + 1}" r:id="r${k}"/>`
        ).join("")
      }</sheets></workbook>`,
    "xl/styles.xml": `<styleSheet xmlns="${SPREADSHEET}"><numFmts>${
      codes.join("")
    }</numFmts><cellXfs>${
      ids.map((id) => `<xf numFmtId="${id}"/>`).join("")
    }</cellXfs></styleSheet>`,
    "xl/strings.xml":
      `<sst xmlns="${SPREADSHEET}"><si><t>first</t></si><si><t>a</t><r><t>d</t></r><r><t>a</t></r><rPh><t>X</t></rPh></si></sst>`,
    ...Object.fromEntries(
      names.map((
        name,
        k,
      ) => [`xl/${k}.xml`, sheet(sheets[name] ?? [], merges)]),
    ),
  };
}

/** A for column 0, and AA for column 26. */
function lettersOf(column) {
  const last = String.fromCharCode(65 + column % 26);
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1) + last;
}

function sheet(rows, merges) {
  const cell = (given, at) => {
    const { value = given, formula, style = 0, xml } = given;
    if (xml) return xml;
    if (typeof value === "string") {
      return `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
    }
    return `<c r="${at}" s="${style}">${
      formula ? `<f>${formula}</f>` : ""
    }<v>${value}</v></c>`;
  };
  const data = rows.map((cells, r) =>
    `<row r="${r + 1}">${
      cells.map((one, c) => cell(one, lettersOf(c) + (r + 1))).join("")
    }</row>`
  );
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`);
  return `<worksheet xmlns="${SPREADSHEET}"><sheetData>${
    data.join("")
  }</sheetData><mergeCells>${merged.join("")}</mergeCells></worksheet>`;
}

/** An archive of texts or bytes, each of which claims the size that `claim` gives. */
export function zip(files, claim = (size) => size) {
  const long = (value) => [0, 8, 16, 24].map((shift) => value >>> shift & 255);
  const [body, directory] = [[], []];
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [path, text].map((one) =>
      typeof one === "string" ? new TextEncoder().encode(one) : one
    );
    const packed = deflateRawSync(data);
    const sizes = [
      0,
      crc32(data),
      packed.length,
      claim(data.length),
      name.length,
    ];
    const fields = [20, 0, 0, 0, 8, 0, ...sizes.flatMap(long)];
    directory.push(
      80,
      75,
      1,
      2,
      20,
      0,
      ...fields,
      ...Array(10).fill(0),
      ...long(body.length),
      ...name,
    );
    body.push(80, 75, 3, 4, ...fields, ...name);
    for (const byte of packed) body.push(byte);
  }
  const end = [
    0x06054b50,
    0,
    Object.keys(files).length * 0x10001,
    directory.length,
    body.length,
  ];
  return Uint8Array.from([...body, ...directory, ...end.flatMap(long), 0, 0]);
}
