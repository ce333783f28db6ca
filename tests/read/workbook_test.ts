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
      ["ada", { value: 0.854, isPercent: true }, {
        value: 7.5,
        formula: "15/2",
      }],
      ["bo", { value: 0.07, isPercent: true }, 1.234],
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
  const bomb = { "xl/workbook.xml": " ".repeat(2 ** 26 + 1) };
  const cases = [
    [zip({ "content.xml": "" }), ".ods"],
    [zip({ "marks.csv": "" }), "a zip archive"],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1), ".xls"],
    [workbook({ Empty: [] }), 'nothing in the sheet "Empty"'],
    [workbook({ Marks: [["a"]] }).subarray(0, -30), "damaged or cut short"],
    [zip(bomb), "limit of 64 MiB"],
    [zip(bomb, () => 9), "limit of 64 MiB"],
  ];
  for (const [file, message] of cases) {
    await assertRejects(() => gradebook([file]), InputError, message);
  }
});
