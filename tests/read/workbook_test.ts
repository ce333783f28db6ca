import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import config from "../../deno.json" with { type: "json" };
import { readSaved } from "../../lib/cli/reading.ts";
import { InputError } from "../../mod.ts";
import { utf16 } from "../support/files.ts";
import { islandIn } from "../support/matrix_file.ts";
import { gradebook, marksIn } from "../support/gradebook.ts";
import { assertReads, HALVED, NAMES } from "../support/matrices.ts";
import { assertFails, deno, inFolder, rivals } from "../support/process.ts";
import { times } from "../support/random.ts";
import { FIRST_FORMAT, partsOf, workbook, zip } from "../support/workbook.ts";

Deno.test("a sheet gives saved values, percentages, and merged headers", async () => {
  const file = workbook({
    Marks: [
      ["Spring exams"],
      ["Name", "Term 1", ""],
      ["", "Art", "Maths"],
      ["ada", { value: 0.854, style: 1 }, {
        value: 7.5,
        formula: "15/2",
      }],
      ["bo", { value: 0.07, style: 1 }, 1.234],
    ],
  }, ["A1:C1", "A2:A3", "B2:C2"]);
  assertEquals((await gradebook(file, "--subjects", "art,maths")).students, [
    { name: "ada", scores: [85.4, 7.5] },
    { name: "bo", scores: [7, 1.234] },
  ]);
  const rows = [["", ...NAMES], ...HALVED.map((row, i) => [NAMES[i], ...row])];
  await assertReads(
    islandIn([workbook({ Distances: rows })]),
    HALVED,
    NAMES,
  );
});

Deno.test("rivals reads the first sheet or the one named, and says which", async () => {
  const sheet = (
    ...names
  ) => [["name", "a"], ...names.map((name) => [name, 1])];
  const file = workbook({
    Autumn: sheet("ada", "bo"),
    Spring: sheet("cy", "dee"),
  });
  const run = (...flags) => rivals(file, "--subjects", "a", ...flags);
  const [first, second] = [await run(), await run("--sheet", "spring")];
  assertEquals([first.out, second.out], ["ada bo\n", "cy dee\n"]);
  assertStringIncludes(first.err, 'reading the sheet "Autumn"');
  await assertFails(run("--sheet", "Summer"), 1, '"Autumn" and "Spring"');
  await assertFails(rivals("name,a\n", "--sheet", "x"), 2, "needs a workbook");
});

Deno.test("other files, and those that unpack too far, are refused by name", async () => {
  const bomb = {
    "xl/workbook.xml": "",
    "xl/_rels/workbook.xml.rels": " ".repeat(2 ** 26 + 1),
  };
  const cases = [
    [zip({ "content.xml": "" }), ".ods"],
    [zip({ "marks.csv": "" }), "a zip archive"],
    [
      zip({ ...partsOf({ Marks: [] }), "xl/workbook.xml": "<document/>" }),
      "no .xlsx workbook",
    ],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1), ".xls"],
    [workbook({ Empty: [] }), 'nothing in the sheet "Empty"'],
    [workbook({ Marks: [["a"]] }).subarray(0, -30), "damaged or cut short"],
    [zip(bomb), "limit of 64 MiB"],
    [zip(bomb, () => 9), "damaged"],
    [
      workbook({ Wide: [[{ xml: '<c r="ZZZZZZ1"><v>1</v></c>' }]] }),
      "limit of 20,000,000 cells",
    ],
  ];
  for (const [file, message] of cases) {
    await assertRejects(() => gradebook(file), InputError, message);
  }
});

Deno.test("strings are whole, padding is no percentage, and charts and empty cells change nothing", async () => {
  const inline = (xml) => ({ xml: `<c t="inlineStr"><is>${xml}</is></c>` });
  const file = workbook({
    Chart: undefined,
    Marks: [
      ["Name", "A"],
      ["Due", { value: 46000, style: 4 }],
      [{ xml: '<c t="s"><v>1</v></c>' }, { value: 5.5, style: 2 }],
      [inline("<t>b</t><r><t>o</t></r><rPh><t>X</t></rPh>"), {
        value: 7,
        style: 3,
      }],
      [inline("<t>&#134071;_x0020_&amp;#65;</t>"), 1],
      ["dee", {
        xml: '<c t="s"/></row><row r="1048576"><c r="XFD1048576" s="1"/>',
      }],
    ],
  });
  const { students, notes } = await gradebook(file, "--subjects", "a");
  assertEquals(students.map(({ name, scores }) => `${name} ${scores}`), [
    "ada 5.5",
    "bo 7",
    "𠮷 &#65; 1",
  ]);
  assertStringIncludes(notes, "absent mark, on line 6");
  const dated = workbook({
    Marks: [["Name", "A"], ["ada", 1], ["bo", { value: 46000, style: 4 }]],
  });
  await assertRejects(
    () => gradebook(dated, "--subjects", "a"),
    InputError,
    "2025-12-09",
  );
});

const CLASS = { Marks: [["Name", "A"], [{ xml: '<c t="s"><v>1</v></c>' }, 1]] };

/** The text of each `[format, value]`, as it reaches a sheet. */
async function shown(cases, edit = (parts) => parts) {
  const rows = cases.map(([_, value], k) => [
    `s${k}`,
    1,
    value.xml ? value : { value, style: FIRST_FORMAT + k },
  ]);
  const formats = cases.map(([format]) => format);
  const parts = partsOf({ Marks: [["Name", "A", "B"], ...rows] }, [], formats);
  const flags = ["--subjects", "A", "--match", "--format", "sheet"];
  const { sheet } = await gradebook(zip(edit(parts)), ...flags);
  return sheet.rows.map(({ cells }) => cells[2]);
}

Deno.test("dates, times and padded numbers are read as shown, and other numbers keep every digit", async () => {
  const cases = [
    [
      "dd/mm/yyyy",
      { xml: '<c s="5" t="d"><v>2012-03-04T00:00:00Z</v></c>' },
      "04/03/2012",
    ],
    ["dd/mm/yyyy", 40972, "04/03/2012"],
    ["[$-407]d\\. mmmm yyyy;@", 40972, "4. März 2012"],
    ["hh:mm", 545 / 1440, "09:05"],
    ["[h]:mm", 26 / 24, "26:00"],
    ["yyyy-mm-dd", 59, "1900-02-28"],
    ["yyyy-mm-dd", 61, "1900-03-01"],
    [14, 40972, "2012-03-04"],
    [15, 40972, "4-Mar-12"],
    [22, 40972.5, "2012-03-04 12:00"],
    ["000000", 42, "000042"],
    ['"S"0000', 42, "S0042"],
    ["000\\-00\\-0000", 12345678, "012-34-5678"],
    ["00.0", 3.5, "03.5"],
    ["00.0", 3.25, "3.25"],
    ["00;(00)", -3, "-3"],
    ['00" pts"', 5, "5"],
    ["0.0", 7.25, "7.25"],
    ["0.00", 7, "7"],
    ["#,##0", 1234.5678, "1234.5678"],
    ["0.00E+00", 1234, "1234"],
    ["Standard", 3.125, "3.125"],
    ["0 pts", 3.125, "3.125"],
    ["0.0%", 0.2855, "28.6%"],
  ];
  assertEquals(await shown(cases), cases.map(([, , text]) => text));
});

Deno.test("a mark is the cell's number, whatever format shows it, and stays so in a sheet", async () => {
  const cases = [
    [9, 0.846, "84.6%"],
    [9, 0.854, "85.4%"],
    [67, 0.9, "90%"],
    ["[<=1]0%;0.0", 86, "86"],
    ["[<=1]0%;0.0", 0.855, "85.5%"],
    ["[>1]General;0%", 0.5, "50%"],
    ["0.0;0%", -0.5, "-50%"],
    ["0%;;", -0.5, "-50%"],
    ["0%;@", -0.5, "-50%"],
    ['00;\\-00;"-"', 0, "0"],
    ['00"/20"', 7, "7"],
    ['"S"0000', 42, "42"],
  ];
  const rows = cases.map(([_, value], k) => {
    const cell = { value, style: FIRST_FORMAT + k };
    return [`s${k}`, cell, cell];
  });
  const formats = cases.map(([format]) => `${format}`.replace("<", "&lt;"))
    .map((format) => /^\d+$/.test(format) ? Number(format) : format);
  const file = workbook({ Marks: [["Name", "A", "B"], ...rows] }, [], formats);
  const flags = ["--subjects", "A", "--match", "--format", "sheet"];
  const { students, sheet } = await gradebook(file, ...flags);
  assertEquals(
    students.map(({ scores }) => scores[0]),
    cases.map(([, , text]) => parseFloat(text)),
  );
  assertEquals(
    sheet.rows.map(({ cells }) => cells[1]),
    cases.map(([, , text]) => text),
  );
  assertEquals(sheet.rows[0].cells[2], "85%");
  assertEquals(sheet.rows.at(-2).cells[2], "07/20");
});

Deno.test("a line break is one, however it was saved", async () => {
  const breaks = [
    "\r\n",
    "\r",
    "&#13;&#10;",
    "_x000D_",
    "_x000D_\n",
    "_x000D_\r\n",
  ];
  for (const saved of breaks) {
    const file = workbook({ Marks: [["Name", `Art${saved}oral`], ["ada", 1]] });
    const flags = ["--subjects", "Art oral", "--match", "--format", "sheet"];
    const { sheet } = await gradebook(file, ...flags);
    assertEquals(sheet.headings, ["Name", "Art\noral"]);
  }
});

Deno.test("dates may count from 1904, which lengths of time ignore", async () => {
  const from1904 = (parts) => ({
    ...parts,
    "xl/workbook.xml": parts["xl/workbook.xml"]
      .replace("<sheets>", '<workbookPr date1904="1"/>$&'),
  });
  assertEquals(
    await shown([["dd/mm/yyyy", 39510], ["[h]:mm", 26 / 24]], from1904),
    ["04/03/2012", "26:00"],
  );
});

Deno.test("a date is a heading as it is shown, and a row of dates is no student", async () => {
  const date = (value) => ({ value, style: FIRST_FORMAT });
  const rows = [["Name", date(40972)], ["Termin", date(40979)], ["ada", 7]];
  const cases = [
    ["dd/mm/yyyy", "04/03/2012"],
    ["d-mmm-yy h:mm", "4-Mar-12 0:00"],
    ["dddd, mmmm d, yyyy", "Sunday, March 4, 2012"],
    ['yyyy"年"m"月"d"日"', "2012年3月4日"],
  ];
  for (const [format, heading] of cases) {
    const file = workbook({ Marks: rows }, [], [format]);
    assertEquals(await marksIn(file, "--subjects", heading), ["ada 7"]);
  }
});

Deno.test("only a sheet with such a cell loads the formatting library", () =>
  inFolder(async (folder) => {
    const imports = {
      [config.imports.numfmt]: `data:text/javascript,${
        encodeURIComponent(
          'export let format, getFormatFromId, isValidFormat, parseValue; throw new Error("loaded")',
        )
      }`,
    };
    Deno.writeTextFileSync(`${folder}/map.json`, JSON.stringify({ imports }));
    const map = `--import-map=${folder}/map.json`;
    const loadsIt = async (style) => {
      const rows = [["Name", "Chinese", "Math", "English", ""], [
        "ada",
        1,
        2,
        3,
        {
          value: 1,
          style,
        },
      ]];
      const input = workbook({ Marks: rows }, [], ["0.00", "000"]);
      const { err } = await deno(["run", map, "rivals.ts"], { input });
      return !err.includes("header on line 1");
    };
    assertEquals(await Promise.all([1, 5, 6].map(loadsIt)), [
      false,
      false,
      true,
    ]);
  }));

Deno.test("a cell with both a value and a string is read once", async () => {
  const cells = [
    '<c t="inlineStr"><v>72</v><is><t>72</t></is></c>',
    '<c t="inlineStr"><v>0</v><is><t>72</t></is></c>',
    '<c t="inlineStr"><v>72</v></c>',
    "<c><v>72</v><is><t>72</t></is></c>",
  ];
  assertEquals(
    await shown(cells.map((xml) => [0, { xml }])),
    cells.map(() => "72"),
  );
});

Deno.test("parts are found however their paths and text are written", async () => {
  const edited = (edit) =>
    zip(Object.fromEntries(Object.entries(partsOf(CLASS)).map(edit)));
  const files = [
    edited(([path, xml]) => [path.replace("strings", "Strings"), xml]),
    edited(([path, xml]) => [path.toUpperCase(), xml]),
    edited(([path, xml]) => [path.replaceAll("/", "\\"), xml]),
    edited(([path, xml]) => [path, xml.replace("/xl/", "..\\xl\\")]),
    edited((part) => part.map((text) => text.replaceAll("xl/", "my/book/"))),
    edited((part) => part.map((text) => text.replaceAll("xl/", ""))),
    edited(([path, xml]) => [
      path.replace("0.xml", "week 1.xml"),
      xml.replace("0.xml", "week%201.xml"),
    ]),
    edited(([path, xml]) => [path, utf16(`\ufeff${xml}`)]),
    edited(([path, xml]) => [
      path,
      utf16(`\ufeff${xml}`).map((_, at, bytes) => bytes[at ^ 1]),
    ]),
  ];
  for (const file of files) {
    assertEquals(await marksIn(file, "--subjects", "A"), ["ada 1"]);
  }
});

Deno.test("a hidden sheet is read only when it is named", async () => {
  const parts = partsOf({ Old: [["Name", "A"], ["zed", 9]], ...CLASS });
  parts["xl/workbook.xml"] = parts["xl/workbook.xml"]
    .replace('name="Old"', '$& state="hidden"');
  const read = (...flags) => marksIn(zip(parts), "--subjects", "A", ...flags);
  assertEquals(await read(), ["ada 1"]);
  assertEquals(await read("--sheet", "old"), ["zed 9"]);
});

Deno.test("a merged cell holds down to its last row, and columns go on past Z", async () => {
  const merged = workbook({
    Marks: [["Name", "A"], ["ada", 5], ["bo"], ["cy"], ["dee"]],
  }, ["B2:B4"]);
  assertEquals(await marksIn(merged, "--subjects", "A"), [
    "ada 5",
    "bo 5",
    "cy 5",
  ]);
  const wide = workbook({
    Marks: [["Name", ...times(59, (k) => `T${k + 2}`)], [
      "ada",
      ...times(59, (k) => k + 2),
    ]],
  });
  assertEquals(await marksIn(wide, "--subjects", "T26,#27,#53,T60"), [
    "ada 26,27,53,60",
  ]);
});

Deno.test("a matrix keeps every digit of a percentage, and a gradebook's cells are as shown", async () => {
  const file = workbook({
    S: [[0.946, 0.285, 0.07, 1].map((value) => ({ value, style: 1 }))],
  });
  const cellsAs = (kind) =>
    readSaved([file], () => {}, {
      kind,
      table: ({ head }) => ({
        firstLine: Infinity,
        finish: () => head[0].cells,
      }),
    });
  assertEquals(await cellsAs("matrix"), ["94.6%", "28.5%", "7%", "100%"]);
  assertEquals(await cellsAs("gradebook"), ["95%", "29%", "7%", "100%"]);
});

Deno.test("a true number keeps its decimal point, however the text beside it is written", async () => {
  for (const fee of ["1.000,00", "2,5"]) {
    const file = workbook({
      Marks: [["Name", "Art", "Fee"], ["ada", 7.125, fee]],
    });
    assertEquals(await marksIn(file, "--subjects", "Art"), ["ada 7.125"]);
  }
});

Deno.test("a character's code may have zeros before it", async () => {
  const xml = '<c t="inlineStr"><is><t>&#x0000E9;&#00000233;</t></is></c>';
  const file = workbook({ Marks: [["Name", "Art"], [{ xml }, 7]] });
  assertEquals(await marksIn(file, "--subjects", "Art"), ["éé 7"]);
});
