import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { InputError, readStudents } from "../../../mod.ts";
import { bytesOf, respellings } from "../../support/files.ts";
import { gradebook, marksIn } from "../../support/gradebook.ts";
import { Random } from "../../support/random.ts";

const STUDENTS = [
  { name: "ada", scores: [90, 8.5, 70] },
  { name: "李明", scores: [0, 151, 72] },
];
const CONTEST = "2\nada 90 8.5 70\n李明 0 151 72\n";
const CSV = "name,Chinese,Math,English\nada,90,8.5,70\n李明,0,151,72\n";

Deno.test("line ends, blanks, a BOM and chunk boundaries change no student", async () => {
  for (const source of respellings(new Random(1), CONTEST)) {
    assertEquals(await readStudents(source), STUDENTS);
  }
  assertEquals(await readStudents(bytesOf("1\na 4294967297 007 1e2")), [
    { name: "a", scores: [4294967297, 7, 100] },
  ]);
});

Deno.test("a malformed contest file is refused with its line and cause", async () => {
  const cases = [
    ["", "found empty input"],
    ["two\n", 'line 1: found "two", wanted the number of students'],
    [CONTEST.replace("2", "3"), "after 2 students, wanted 3 students"],
    [CONTEST.replace("2", "1"), "line 3: found an extra row"],
    [CONTEST.replace(" 70", ""), "line 2: found 2 scores"],
    [CONTEST.replace(" 70", " 70 1"), "line 2: found an extra value"],
    [CONTEST.replace("72", "7:"), 'line 3: found "7:" where a score belongs'],
    [CONTEST.replace("72", "-72"), "wanted a number that is not negative"],
  ];
  for (const [text, message] of cases) {
    await assertRejects(() => readStudents(bytesOf(text)), InputError, message);
  }
  const gbk = Uint8Array.of(49, 10, 0xc0, 0xee, ...bytesOf(" 1 2 3\n")[0]);
  await assertRejects(
    () => readStudents([gbk]),
    InputError,
    "the encoding option",
  );
});

Deno.test("a gradebook is read however it was saved", async () => {
  const tables = [
    CSV,
    CSV.replaceAll(",", "\t"),
    CSV.replaceAll(",", " , "),
    CSV.replaceAll(",", ";").replace(".", ","),
    CSV.replace(/[\d.]+/g, '"$&"').replace(".", ","),
    CSV.replace("\n", "\r\n").replace("70\n", "70\r,,,\n\n"),
    CSV.replace(/.*/, " STUDENT ,CHINESE,math,english"),
    CSV.replace(/.*/, "\ufeff姓名,语文,数学,英语"),
    `Student,list\n${CSV}`,
    `Spring exams, year 9\n\n${CSV}`,
    `Spring exams,,,\n${CSV}Average,45,79.75,71\n`,
    CSV.replace("\n", "\n,Manual Posting,,\n  Points Possible,150,150,150\n"),
    "id,English,name,total,Math,Chinese\n1,70,ada,9,8.5,90\n2,72,李明,9,151,0\n",
  ];
  for (const text of tables) {
    assertEquals((await gradebook(text)).students, STUDENTS, text);
  }
});

Deno.test("columns are chosen by heading, and the choice is reported", async () => {
  const text = 'Last,First,"Art, oral",Maths\nKing,Ada,1,2\n\nBo,,3,4\n';
  const subjects = ' MATHS,"art, oral"';
  const chosen = await gradebook(
    text,
    "--name",
    "first, last",
    "--subjects",
    subjects,
  );
  assertEquals(chosen.students, [
    { name: "Ada King", scores: [2, 1] },
    { name: "Bo", scores: [4, 3] },
  ]);
  assertEquals(chosen.subjects, ["Maths", "Art, oral"]);
  assertEquals(
    chosen.notes,
    'header on line 1: names from "First" and "Last", ' +
      'marks from "Maths" and "Art, oral"',
  );
  const { students, notes } = await gradebook(
    text.replace("Last,First", "L,F").replace(/King|Bo/g, "7A"),
    "--subjects",
    subjects,
  );
  assertStringIncludes(notes, "names from line numbers");
  assertEquals(students.map(({ name }) => name), ["2", "4"]);
});

Deno.test("an absent mark is never zero", async () => {
  for (const mark of ["", "-", "NA", "n/a", "#N/A", "Absent", "EX", "缺考"]) {
    const text = `${CSV}cy,1,${mark},3\ndee,1,2,${mark}\n`;
    const { students, notes } = await gradebook(text);
    assertEquals(students, STUDENTS);
    assertStringIncludes(notes, "left out 2 students");
    assertStringIncludes(notes, "lines 4 and 5");
    await assertRejects(
      () => gradebook(text, "--strict"),
      InputError,
      "line 4:",
    );
  }
});

Deno.test("a doubtful gradebook is refused with its line and cause", async () => {
  const cases = [
    [CSV.replace("151", "good"), [], 'line 3: found "good" under "Math"'],
    [CSV.replace("151", "-1e15"), [], "limit of 1e15"],
    [CSV.replace("8.5", "8,5"), [], "line 2: found 5 cells, wanted 4"],
    [CSV.replace("8.5,", ""), [], "line 2: found 3 cells, wanted 4"],
    [CSV.replace("151", '"1,510"'), [], "thousands separator"],
    [CSV + CSV, [], "line 4: found the header of line 1 repeated"],
    [CSV.replace("Math", "Math,math"), [], '2 columns headed "math"'],
    [CSV.replace(/\n.*/s, ""), [], "a header and no students"],
    [CSV.replace(/ada|李明/g, ""), [], "2 rows with no name"],
    [
      CSV,
      ["--subjects", "art"],
      'no column headed "art", wanted one of "name"',
    ],
    [CSV, ["--subjects", "math,Math"], "named twice"],
  ];
  for (const [text, flags, message] of cases) {
    await assertRejects(() => gradebook(text, ...flags), InputError, message);
  }
});

Deno.test("a code for no mark may be written as the table writes its numbers", async () => {
  const cases = [
    ["Name,Art\nada,80%\nbo,0%\ncy,0.0%\n", "0%"],
    ["Name;Art\nada;80\nbo;-0,5\n", '"-0,5"'],
  ];
  for (const [text, code] of cases) {
    const marks = await marksIn(text, "--subjects", "Art", `--absent=${code}`);
    assertEquals(marks, ["ada 80"]);
  }
});

Deno.test("a row with no name is excluded by its line or its first words, and never by a mark", async () => {
  const text = "Art,Music\n4,1\n2,2\n9,3\nall,6\n";
  const flags = ["--subjects", "Art,Music", "--exclude", "4,all"];
  assertEquals(await marksIn(text, ...flags), ["2 4,1", "3 2,2"]);
});

Deno.test("a student may be named like Canvas's row for hidden marks", async () => {
  const text = "Name,Art\n,Muted\nada,1\nMuted,2\n";
  assertEquals(await marksIn(text, "--subjects", "Art"), ["ada 1", "Muted 2"]);
});

Deno.test("students who were sorted above the header get a note, and full marks get none", async () => {
  const text = "Out of,100\nada,70\nbo,71\nName,Art\npat,70\n";
  const { notes } = await gradebook(text, "--subjects", "Art");
  assertStringIncludes(
    notes,
    'passed over marks above the header, on lines 2 ("ada") and 3 ("bo")',
  );
});

Deno.test("only a name that no row has, in any letter case, is reported as such", async () => {
  const text = 'Name,Art\nada,1\n"Li, Na",2\nbo,3\n';
  const flags = ["--exclude", "Ada,ada,zed", "--exclude", "li, na"];
  const { notes } = await gradebook(text, "--subjects", "Art", ...flags);
  assertStringIncludes(`${notes}\n`, 'no row is named "zed"\n');
});

Deno.test("a title above the name's heading does not take its place", async () => {
  const files = [
    ["Year 7,Spring\nName,Art,Comment,Music,Comment", "Art,Music"],
    ["Year 7,Term 1,,Term 2,\nName,Art,Comment,Art,Comment", "#2,#4"],
  ];
  for (const [header, subjects] of files) {
    const text = `${header}\nada,70,ok,65,ok\nbo,60,good,50,fine\n`;
    const marks = await marksIn(text, "--subjects", subjects);
    assertEquals(marks, ["ada 70,65", "bo 60,50"]);
  }
});

Deno.test("a student's role is no heading under a title", async () => {
  const text =
    "Who,Role,Note,Art,Note\nada,student,ok,70,ok\nbo,tutor,ok,60,\ncy,tutor,,50,\n";
  assertEquals(await marksIn(text, "--subjects", "Art"), [
    "2 70",
    "3 60",
    "4 50",
  ]);
});

Deno.test("one person on two rows is found however their name is spaced", async () => {
  const textWith = (name) => `Name,ID,Art\nbo,7,1\nAda Li,7,2\n${name},7,3\n`;
  for (const name of ["Ada Li", "ada  li", "Ada\u00a0Li"]) {
    const { notes } = await gradebook(textWith(name), "--subjects", "Art");
    assertStringIncludes(notes, '"Ada Li" on lines 3 and 4');
  }
  const { notes } = await gradebook(textWith("Ada Wu"), "--subjects", "Art");
  assertEquals(notes.includes("twice"), false);
});
