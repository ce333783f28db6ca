/** Any column can be named, and a refusal says how. `gradebook` tries each suggestion. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { studentsFromRows } from "../../../mod.ts";
import { shellWords } from "../../support/advice.ts";
import { gradebook, marksIn, refusal } from "../../support/gradebook.ts";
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

Deno.test("results call such a column by its place, and a sheet keeps its heading", async () => {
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
    "Name,Test,Test,,group,partner,gap,note",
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

Deno.test("each refusal of a header gives the flags that read the file", async () => {
  const cases = [
    ["Name,Test,Test\nada,1,2\n", [], '--subjects "#2,#3"', "ada 1,2"],
    ["Name,T,T\nada,1,2\n", ["--subjects", "T"], '--subjects "#2"', "ada 1"],
    ["Name,T,T,U\nada,1,2,3\n", [], '--subjects "#2,#3,U"', "ada 1,2,3"],
    ["Name,Name,A\nada,x,2\n", ["--subjects", "A"], '--name "#1"', "ada 2"],
    ["Name,1202,1203\nada,1,2\n", [], "--subjects 1202,1203", "ada 1,2"],
    [
      "Name,3/4/25,4/4/25\nada,1,2\n",
      [],
      '--subjects "3/4/25,4/4/25"',
      "ada 1,2",
    ],
    ["Name,,\nada,1,2\n", [], '--subjects "#2,#3"', "ada 1,2"],
    ["ada;1\nbo;2\n", [], '--name "#1" --subjects "#2"', "ada 1"],
    ["Kid,1202\nada,1\n", [], "--name Kid --subjects 1202", "ada 1"],
    ["Name,$A `b`!\nada,1\n", [], "--subjects '$A `b`!'", "ada 1"],
    ["Name,-x\nada,1\n", [], "--subjects=-x", "ada 1"],
  ];
  for (const [text, flags, advice, first] of cases) {
    assertStringIncludes(await refusal(text, ...flags), advice);
    const [student] = await marksIn(
      text,
      ...flags,
      ...await shellWords(advice),
    );
    assertEquals(student, first);
  }
  const unnamed = await gradebook(",Art\nada,1\nbo,2\n", "--subjects", "Art");
  assertStringIncludes(unnamed.notes, '--name "#1"');
  const nameless = await gradebook(
    "Art,Maths\n1,1\n2,1\n",
    "--subjects",
    "Art",
  );
  assert(!nameless.notes.includes("--name"), nameless.notes);
});

Deno.test("long whole numbers that all differ are suggested only as a last resort", async () => {
  const rows = "186047,7,6\n138276,8,9\n146462,7,7\n170249,5,6\n";
  assert(
    (await refusal(`RA,Quiz,Exam\n${rows}`)).endsWith("--subjects Quiz,Exam"),
  );
  const named = `Name,RA,Quiz,Exam,Total\n${
    rows.replace(/^\d(\d).*/gm, "s$1,$&,1")
  }zed,,1,1,2\n`;
  assert((await refusal(named)).endsWith("--subjects Quiz,Exam"));
  const { notes } = await gradebook(
    `RA,Quiz,Exam\n${rows}`,
    "--subjects",
    "Quiz",
  );
  assertStringIncludes(notes, "--name RA");
  assertStringIncludes(
    await refusal("Name,Pay\na,52000\nb,52000\n"),
    "--subjects Pay",
  );
  assertStringIncludes(
    await refusal("Name,Pay\na,52000\nb,61000\n"),
    "If they are marks, use --subjects Pay",
  );
  assertStringIncludes(
    await refusal("a,52000\nb,61000\n"),
    '--name "#1" --subjects "#2"',
  );
  assertStringIncludes(
    await refusal("Name,Art\na,AB\nb,AB\nc,1\n"),
    "named with --subjects",
  );
});

Deno.test("a name and three columns of marks need no flag, however long the marks or odd the headings", async () => {
  for (const headings of ["A,B,C", "Group project,Partner quiz,Exam"]) {
    assertEquals(
      await marksIn(`Name,${headings}\na,10000,20001,3\nb,10001,20002,4\n`),
      ["a 10000,20001,3", "b 10001,20002,4"],
    );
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
  assertEquals(heard.length, 5);
  assertEquals(heard.map((note) => `rivals: ${note}\n`).join(""), err);
});
