/** Any column can be named, and a refusal says how. `gradebook` tries each suggestion. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { studentsFromRows } from "../../../mod.ts";
import { shellWords } from "../../support/advice.ts";
import { marksIn, refusal } from "../../support/gradebook.ts";
import { printed, rivals } from "../../support/process.ts";

Deno.test("a place names a column whose heading is blank, repeated or a number", async () => {
  const cases = [
    [",Art\nada,1\n", "--name #1 --subjects Art", "ada 1"],
    [",Art\nada,1\n", "--name #1 --subjects #2", "ada 1"],
    ["Name,,\nada,1,2\n", "--subjects #3", "ada 2"],
    ["Name,Test,Test\nada,1,2\n", "--subjects #3,#2", "ada 2,1"],
    ["Name,1202,1203\nada,1,2\n", "--name #1 --subjects #3", "ada 2"],
    ["ID,1202,1203\nada,1,2\n", "--name #1 --subjects #3", "ada 2"],
    ["Kid,1202,1203\nada,1,2\n", "--name Kid --subjects #3", "ada 2"],
    ["Kid,Art,2025\nada,1,2\n", "--name #1 --subjects #2", "ada 1"],
    ["Spring,,\nKid,Art,Maths\nada,1,2\n", "--name #1 --subjects #3", "ada 2"],
    ["Name,#3,#2\nada,1,2\n", "--subjects #3", "ada 1"],
    ["Kid,#3,7\nada,1,2\n", "--name #1 --subjects #3", "ada 1"],
  ];
  for (const [text, flags, student] of cases) {
    assertEquals([text, await marksIn(text, ...flags.split(" "))], [text, [
      student,
    ]]);
  }
  const roles = "Kid,Art,Role\nada,1,student\nbo,2,student\n";
  assertEquals(await marksIn(roles, "--subjects", "#2"), ["2 1", "3 2"]);
  assertStringIncludes(
    await refusal("Name,Art\nada,1\n", "--subjects", "#3"),
    "a place from #1 to #2",
  );
});

Deno.test("results call such a column by its place, and a sheet can be read by it", async () => {
  const run = (text, ...flags) => printed(rivals(text, "--match", ...flags));
  const twice = "Name,Test,Test,\nada,1,2,late\nbo,2,4,\n";
  const [jsonl, sheet, headless] = await Promise.all([
    run(twice, "--subjects", "#2,#3", "--format", "jsonl"),
    run(twice, "--subjects", "#2", "--format", "sheet"),
    run(
      "ada;1\nbo;2\n",
      "--name",
      "#1",
      "--subjects",
      "#2",
      "--format",
      "sheet",
    ),
  ]);
  assertEquals(JSON.parse(jsonl).differences, { "#2": 1, "#3": 2 });
  assertEquals(sheet.split("\n").slice(0, 2), [
    "Name,Test,Test 2,,group,partner,gap,note",
    "ada,1,2,late,1,bo,1,",
  ]);
  assertEquals(await marksIn(headless, "--name", "#1", "--subjects", "#2"), [
    "ada 1",
    "bo 2",
  ]);
  const [{ columns }] = studentsFromRows([["Name", "T", "T"], ["ada", 1, 2]], {
    subjects: ["#2"],
  });
  assertEquals(columns, { Name: "ada", T: "2", "#2": "1", "#3": "2" });
});

Deno.test("an item that means several columns gets a flag for each", async () => {
  const twoRows = ",Test 1,,,Test 2,,\n,1,2,Sum,1,2,Sum\nada,1,2,3,4,5,9\n";
  const named = twoRows.replace("\n,1", "\nWho,1");
  const cases = [
    ["Name,T,T\nada,1,2\n", "T", ["ada 1", "ada 2"]],
    ["Name,T,T\nada,1,2\n", "T,T", ["ada 1,2", "ada 2,1"]],
    ["Name,Name,A\nada,x,2\n", "A", ["ada 2", "x 2"]],
    ["Name,Lab (1),Lab (2)\nada,1,2\n", "Lab", ["ada 1", "ada 2"]],
    ["Name,A (1),A ($b `c`!)\nada,1,2\n", "A", ["ada 1", "ada 2"]],
    ["Name,-x (1),-x (2)\nada,1,2\n", "-x", ["ada 1", "ada 2"]],
    [twoRows, "Test 1", ["3 1", "3 2", "3 3"]],
    [named, "Test 2", ["3 4", "3 5", "3 9"]],
    [`Who${twoRows}`, "Test 1", ["3 1", "3 2", "3 3"]],
  ];
  for (const [text, subjects, expected] of cases) {
    const flag = `--subjects=${subjects}`;
    const students = [];
    for (const answer of (await refusal(text, flag)).match(/(?<=use ).*/g)) {
      students.push(...await marksIn(text, flag, ...await shellWords(answer)));
    }
    assertEquals(students, expected, text);
  }
});

Deno.test("without --subjects, each column of numbers is listed and none is picked", async () => {
  const book = "GR,name,standard,Maths,Art\n133,ada,7,74,70\n3,bo,7,73,71\n" +
    "128,cy,7,30,35\n9,dee,7,31,33\n";
  const start = "line 1: name the columns of marks with --subjects. " +
    'These hold numbers:\n  "GR": 3 to 133\n  "standard": 7\n';
  assertEquals(
    await refusal(book),
    `${start}  "Maths": 30 to 74\n  "Art": 33 to 71`,
  );
  assertEquals(
    await refusal(book.replace("74,70", "BH,BH")),
    `${start}  "Maths": 30 to 73, and "BH"\n  "Art": 33 to 71, and "BH"`,
  );
  const cases = [
    ["Name,RA,Quiz,Exam\nada,186047,7,6\nbo,138276,7,7\n", '"RA": 138276 to'],
    ["Name,A,B,C\nada,1,2,3\n", '"C": 3'],
    ["Name;A\nada;9,5\nbo;10\nTotal;19,5\n", '"A": 9,5 to 10'],
    ['Name,A\nada,"1,234"\nbo,7\n', '"A": 7, and "1,234"'],
    ["Name,,\nada,1,2\n", '"#2": 1\n  "#3": 2'],
    ["ada;1\nbo;2\n", '"#2": 1 to 2\nLine 1 counts as a student if'],
    [`Name,A\n${"ada,1\n".repeat(300)}`, "in the first 199 rows:"],
    ["Name,Art\nada,A\nbo,B+\n", "marks, which must be numbers"],
  ];
  for (const [text, part] of cases) {
    assertStringIncludes(await refusal(text), part);
  }
});

Deno.test("with no column of names, IDs name the students before line numbers do", async () => {
  const cases = [
    ["Student ID,Art\nS17,1\nS23,2\n", ["S17 1", "S23 2"]],
    ["ID,Name,Art\nS17,ada,1\n", ["ada 1"]],
    ["ID number,Email,Art\n,a@x,1\n,b@x,2\n", ["a@x 1", "b@x 2"]],
    ["ID,Art\nS1,1\nS2,2\n,3\n", ["S1 1", "S2 2"]],
    ["Remark,ID,Art\ngood,S1,1\nfine,S2,2\n", ["S1 1", "S2 2"]],
    ["Set,ID,Art\n7A,S1,1\n7A,S2,2\n7B,,4\n", ["2 1", "3 2", "4 4"]],
    ["Art\n1\n2\n", ["2 1", "3 2"]],
  ];
  for (const [text, students] of cases) {
    assertEquals(await marksIn(text, "--subjects", "Art"), students);
  }
});

Deno.test("one column is not both class and side, however it is named", async () => {
  const text = "Name,Class (1),Art,Room\na,x,1,p\nb,x,2,q\n";
  const flags = ["--subjects=Art", "--within=Class"];
  for (const across of ["#2", "Class (1)", "class"]) {
    assertStringIncludes(
      await refusal(text, ...flags, "--across", across),
      "name the same column",
    );
  }
  assertEquals((await marksIn(text, ...flags, "--across=#2,Room")).length, 2);
});

Deno.test("the library hears the notes that the command prints", async () => {
  const text =
    'Title\nName,A,B\nada,9,1\n"Li, Na",8,2\nbo,AB,3\ncy,-1,4\nAverage,5,2\n';
  const rows = text.split("\n").map((line) =>
    line.match(/"[^"]*"|[^,]+/g)?.map((cell) => cell.replaceAll('"', ""))
  );
  const heard = [];
  studentsFromRows(rows, {
    subjects: "A,#3",
    absent: "AB",
    exclude: "Li, Na",
    onNote: (note) => heard.push(note.replace("the absent option", "--absent")),
  });
  const { err } = await rivals(
    text,
    "--subjects",
    "A,#3",
    "--absent",
    "AB",
    "--exclude",
    "Li, Na",
  );
  assertEquals(heard.length, 4);
  assertEquals(heard.map((note) => `rivals: ${note}\n`).join(""), err);
});
