/** Which row is the header, if any is, and where the students start. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { studentsFromRows } from "../../../mod.ts";
import { gradebook, marksIn, refusal } from "../../support/gradebook.ts";

Deno.test("a student whose role and mark both look like headings is no header", async () => {
  const students = "ada,student,2\nbo,student,7\ncy,student,8\n";
  assertStringIncludes(
    await refusal(`Name,Role,Art\n${students}`, "--subjects", "2"),
    'line 1: found no column headed "2"',
  );
  assertEquals(
    await marksIn(`Who,Role,2\n${students}`, "--subjects", "2"),
    ["2 2", "3 7", "4 8"],
  );
  const titled = "Name,Ms Li,2024\nName,Art,Gym\nada,1,2\n";
  assertEquals(await marksIn(titled, "--subjects", "Art"), ["ada 1"]);
  const numbered = "Name,Ms Li,7\nName,1,2\nada,70,65\n";
  assertStringIncludes(
    await refusal(numbered, "--subjects", "1,2"),
    "If line 2 is the header, use --skip 1",
  );
});

Deno.test("the header is the first row that holds the subjects, below any title", async () => {
  const titles = ["Art", "Subject:,Art", "Name:,Ms Li", "Year,2026", "Max,9,9"];
  for (const title of titles) {
    const text = `${title}\nName,Art,2025\nada,1,2\n`;
    for (const subjects of ["Art", "2025", "Art,#3"]) {
      const { students, notes } = await gradebook(text, "--subjects", subjects);
      assertEquals(students.map(({ name }) => name), ["ada"], text);
      assertStringIncludes(notes, "header on line 2");
    }
  }
});

Deno.test("a title that is the subject gives way to a header with no known heading", async () => {
  const text = "Art,\nWho,Art\nada,1\n";
  assertEquals(await marksIn(text, "--subjects", "Art"), ["3 1"]);
});

Deno.test("a sheet's one row of headings has the words that chose columns under two", async () => {
  const text = "Name,Term 1,,Exam\n,Art,Music,Latin\nada,1,2,3\n";
  const flags = ["--subjects", "term 1 art,latin", "--match", "--format=sheet"];
  const { sheet } = await gradebook(text, ...flags);
  assertEquals(sheet.headings, ["Name", "Term 1 Art", "Music", "Latin"]);
});

Deno.test("under a header with blanks, the first student is kept whatever their marks", async () => {
  const flags = ["--name", "#1", "--subjects", "#2"];
  const others = "bo,2,3,student\ncy,4,5,student\n";
  assertEquals(
    await marksIn(`Name,Art,,\nada,1,1,student\n${others}`, ...flags),
    ["ada 1", "bo 2", "cy 4"],
  );
  const blank = `Who,Art,,\nada,,1,student\n${others}`;
  assertEquals(await marksIn(blank, ...flags), ["bo 2", "cy 4"]);
  assertStringIncludes((await gradebook(blank, ...flags)).notes, "on line 2");
});

Deno.test("by place, a first row of years or question numbers is a question", async () => {
  const students = "ada,7,6,5\nbo,3,4,5\n";
  const flags = ["--name=#1", "--subjects=#2"];
  for (const top of ["Who,2024,2025,2026", "Who,1,2,3", "Year,2024,,"]) {
    const text = `${top}\n${students}`;
    const label = top.split(",")[0];
    assertStringIncludes(
      await refusal(text, ...flags),
      `If it is, use --include ${label}\nIf not, use --skip 1`,
    );
    assertEquals(await marksIn(text, ...flags, "--skip=1"), ["ada 7", "bo 3"]);
    assertEquals((await marksIn(text, ...flags, "--include", label)).length, 3);
  }
  for (const top of ["cy,1,3,2", "cy,1,1,1", "cy,150,0,0"]) {
    assertEquals((await marksIn(`${top}\n${students}`, ...flags)).length, 3);
  }
});

Deno.test("with only places given, a first row that holds marks is a student", async () => {
  const flags = ["--name", "#1", "--subjects", "#2"];
  const cases = [
    ["ada;1\nbo;2\n", ["ada 1", "bo 2"], 1],
    ["ada,85%,x\nbo,2,y\n", ["ada 85", "bo 2"], 1],
    ["ada,absent\nbo,2\n", ["bo 2"], 1],
    ["ada,,5\nbo,2,5\n", ["bo 2"], 1],
    ["ada,1,teacher\nbo,2,student\n", ["ada 1", "bo 2"], 1],
    ["ada,1,ID\nbo,2,ID\n", ["ada 1", "bo 2"], 1],
    ["Spring exams\nada,1\nbo,1\n", ["ada 1", "bo 1"], 2],
  ];
  for (const [text, students, line] of cases) {
    assertEquals(await marksIn(text, ...flags), students);
    assertStringIncludes(
      (await gradebook(text, ...flags)).notes,
      `no header, and students from line ${line}`,
    );
  }
  const { notes } = await gradebook(
    "ada,1,x\nbo,2,y\n",
    ...flags,
    "--within",
    "#3",
  );
  assertStringIncludes(notes, 'classes: "x" (1) and "y" (1)');
});

Deno.test("with no header, the first students are kept though they have no marks", async () => {
  const flags = ["--name", "#1", "--subjects", "#2", "--absent", "AB"];
  const books = [
    "ada,\nbo,2\n",
    "ada,AB\nbo,2\n",
    "ada,,x\nbo,2,y\n",
    "ada,absent,,,\nbo,2,x,y,z\n",
    "ada,\nal,AB\namy,\nbo,2\n",
    "Spring\nada,\nbo,2\n",
    ",Art\nada,\nbo,2\n",
    "ada,,student\nbo,2,student\n",
    "ada,,student,,,\nbo,2,student,x,y,z\n",
    "ada,,ID\nbo,2,ID\ncy,3,ID\n",
  ];
  for (const text of books) {
    const { sheet, notes } = await gradebook(
      text,
      ...flags,
      "--match",
      "--format=sheet",
    );
    const [{ cells, outcome }] = sheet.rows;
    assertEquals([cells[0], outcome.slice(0, 7)], ["ada", "no mark"], text);
    assertStringIncludes(notes, "with a blank or absent mark");
    assertStringIncludes(
      await refusal(text, ...flags, "--strict"),
      "every mark",
    );
  }
  for (
    const [first, note] of [
      [["ada", null], "absent mark, on line 1"],
      [["ada", "AB"], "absent mark, on line 1"],
      [["ada"], 'passed over a title, on line 1 ("ada")'],
    ]
  ) {
    const heard = [];
    studentsFromRows([first, ["bo", 2]], {
      name: "#1",
      subjects: "#2",
      absent: "AB",
      onNote: (text) => heard.push(text),
    });
    assertStringIncludes(heard.join(), note);
  }
});

Deno.test("with no header, a first student with few marks is kept though they are percentages", async () => {
  const text = "ada,70%,,\nbo,70%,65%,80%\n";
  const marks = await marksIn(text, "--name", "#1", "--subjects", "#2");
  assertEquals(marks, ["ada 70", "bo 70"]);
});

Deno.test("below a title, a heading may be the same word as a code for no mark", async () => {
  const text = "Year 7\nName,A,B\nada,1,2\nbo,A,3\n";
  const marks = await marksIn(text, "--subjects", "A,B", "--absent", "A");
  assertEquals(marks, ["ada 1,2"]);
});
