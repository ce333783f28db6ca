import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { InputError } from "../../mod.ts";
import { gradebook, tableIsland } from "../support/files.ts";
import { assertReads, HALVED, NAMES } from "../support/matrices.ts";
import { assertFails, rivals } from "../support/process.ts";
import { workbook, zip } from "../support/workbook.ts";

Deno.test("a sheet gives saved values, percentages as shown, and merged headers", async () => {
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
  assertEquals((await gradebook([file], { subjects: "art,maths" })).students, [
    { name: "ada", scores: [85, 7.5] },
    { name: "bo", scores: [7, 1.234] },
  ]);
  const rows = [["", ...NAMES], ...HALVED.map((row, i) => [NAMES[i], ...row])];
  await assertReads(
    tableIsland([workbook({ Distances: rows })]),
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
    await assertRejects(() => gradebook([file]), InputError, message);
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
  const { students, notes } = await gradebook([file], { subjects: "a" });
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
    () => gradebook([dated], { subjects: "a" }),
    InputError,
    "2025-12-09",
  );
});
