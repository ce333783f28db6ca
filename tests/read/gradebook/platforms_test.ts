/** Exports made up in each platform's shape, with the same two students. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { utf16 } from "../../support/files.ts";
import { gradebook, marksIn } from "../../support/gradebook.ts";

const EXPORTS = {
  canvas:
    `Student,ID,SIS User ID,SIS Login ID,Section,Lab (1501),Quiz (1502),Current Score
,,,,,Manual Posting (scores hidden from instructors),,
    Points Possible,,,,,100.00,10.00,(read only)
Ada Li,11,2001,ali,BIO 1,85.00,7.50,84.09
Bo Wu,12,2002,bwu,BIO 1,88.00,9.00,88.18
Cy Ng,13,2003,cng,BIO 1,EX,9.00,90
"Student, Test",99,,f00d,BIO 1,85.00,7.50,84.09
`,
  canvasSplit:
    `LastName,FirstName,ID,SIS Login ID,Section,Lab (1501),Quiz (1502)
    Points Possible,,,,,100.00,10.00
Li,Ada,11,ali,BIO 1,85.00,7.50
Wu,Bo,12,bwu,BIO 1,88.00,9.00
Student,Test,99,f00d,BIO 1,85.00,7.50
`,
  moodle:
    `"First name",Surname,"ID number",Institution,"Email address","Assignment: Lab (Real)","Quiz: Quiz (Real)","Course total (Real)","Last downloaded from this course"
Ada,Li,2001,,ali@example.org,85.00,7.50,92.50,1766000000
Bo,Wu,2002,,bwu@example.org,88.00,9.00,97.00,1766000000
Cy,Ng,2003,,cng@example.org,-,9.00,9.00,1766000000
`,
  gradescope:
    `First Name,Last Name,SID,Email,Lab,Lab - Max Points,Lab - Submission Time,Lab - Lateness (H:M:S),Quiz,Quiz - Max Points,Total Lateness (H:M:S)
Ada,Li,2001,ali@example.org,85.0,100.0,2026-10-01 10:00:00 -0400,00:00:00,7.5,10.0,00:00:00
Bo,Wu,2002,bwu@example.org,88.0,100.0,2026-10-01 11:00:00 -0400,00:00:00,9.0,10.0,00:00:00
`,
  blackboard:
    `"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"\t"Lab [Total Pts: 100 Score] |501"\t"Quiz [Total Pts: 10 Score] |502"
"Li"\t"Ada"\t"ali"\t"2001"\t"2026-10-01 10:00:00"\t"Yes"\t"85.00"\t"7.50"
"Wu"\t"Bo"\t"bwu"\t"2002"\t"2026-10-01 10:00:00"\t"Yes"\t"88.00"\t"9.00"
"Ng"\t"Cy"\t"cng"\t"2003"\t""\t"Yes"\t"Needs Grading"\t"In Progress"
`,
  sheets: `Timestamp,Student Name,Lab,Quiz
10/1/2026 10:00:00,Ada Li,85%,7.5
10/1/2026 10:05:00,Bo Wu,88%,9
,Average,86.5%,8.25
`,
  excel: `Klasse 7b;;;;
Nr.;Nachname;Vorname;Lab;Quiz
1;Li;Ada;85;7,5
2;Wu;Bo;88;9
;Durchschnitt;;86,5;8,25
`,
};

Deno.test("each platform's export needs only its subjects", async () => {
  const expected = [{ name: "Ada Li", scores: [85, 7.5] }, {
    name: "Bo Wu",
    scores: [88, 9],
  }];
  for (const [platform, text] of Object.entries(EXPORTS)) {
    const saved = utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`);
    const { students } = await gradebook(saved, "--subjects", "lab,quiz");
    assertEquals(students, expected, platform);
  }
});

Deno.test("a platform's test account is left out, whatever --name says", async () => {
  const preview =
    '"Roe_PreviewUser"\t"Al"\t"ar_previewuser"\t"9"\t""\t"Yes"\t"1"\t"1"\n';
  const cases = [
    [EXPORTS.canvas, ["Student,ID", "ID", "SIS Login ID"]],
    [EXPORTS.canvas.replace("Student", "Alumno"), ["ID", "Alumno,ID"]],
    [EXPORTS.canvasSplit, ["ID", "LastName", "LastName,FirstName"]],
    [EXPORTS.blackboard + preview, ["Student ID", "First Name", "Username"]],
  ];
  for (const [text, names] of cases) {
    for (const name of names) {
      const marks = await marksIn(text, "--subjects=Lab", "--name", name);
      assertEquals(marks.map((one) => one.slice(-2)), ["85", "88"], name);
    }
  }
});

Deno.test("Google Classroom's dates and points are no students, in any language", async () => {
  const students = "Li,ada,a@x,70\nWu,bo,b@x,90\n";
  const cases = [
    ["Last,First,Email,Art\nFecha,,,2 mar 2026\nPuntos,,,100\n"],
    ["Last,First,Email,Art\nPäivä,,,\nPisteet,,,100\n"],
    ["Last,First,Email,Art\nData,,,2 de mar. de 2026\nБаллы,,,100\n"],
    ["Suku,Etu,Posti,Art\nPäivä,,,2.3.2026\nPisteet,,,100\n"],
    ["Suku,Etu,Posti,Art\nPäivä,,,2.3.2026\nPisteet,,,100\n", "--name=Suku"],
    ["Suku,Etu,Posti,Art\nPisteet,,,100\n", "--name=Etu,Suku"],
  ];
  for (const [head, ...flags] of cases) {
    const marks = await marksIn(head + students, "--subjects=Art", ...flags);
    assertEquals(marks.map((one) => one.slice(-2)), ["70", "90"], head);
  }
});

Deno.test("marks and headings are read as people write them", async () => {
  const cases = [
    ["name,a\nada,83.33333333333333\nbo,3.0000000000000004\n", "a", [
      "ada 83.33333333333",
      "bo 3",
    ], "rounded"],
    ["name,a\nada,100.485404968262\nbo,25862.3\n", "a", [
      "ada 100.48540497",
      "bo 25862.3",
    ], "rounded"],
    ["name,a\nada,-1.5\nbo,2\n", "a", ["ada -1.5", "bo 2"], ""],
    [
      "name,a\nada,85%\ncy,Needs Grading\ndee,Muted\n",
      "a",
      ["ada 85"],
      "left out 2 students",
    ],
    ['name,a\nada,"1,000.00"\nbo,998.00\n', "a", ["ada 1000", "bo 998"], ""],
    ['name,a\nada,"1,070"\nbo,"1,072.5"\ncy,1\xa0074\n', "a", [
      "ada 1070",
      "bo 1072.5",
      "cy 1074",
    ], ""],
    ["name,Task:\xa0one\nada,1\n", "Task: one", ["ada 1"], ""],
    ["name,Tarea:Art (Real)\nada,1\n", "art", ["ada 1"], ""],
    ["Name:,Ms Li\n,Student,a\nx,ada,1\n", "a", ["ada 1"], "header on line 2"],
    ["name,Term 1,\n,art,maths\nada,1,1\nbo,2,3\n", "art,maths", [
      "ada 1,1",
      "bo 2,3",
    ], "lines 1 and 2"],
    [
      "name,T1,,T2,\n,art,maths,art,maths\nada,1,2,3,4\n",
      "T2 art",
      ["ada 3"],
      "",
    ],
    ['id,name,a\n1, "Li, Ada", 1\n', "a", ["Li, Ada 1"], ""],
    [
      "学生姓名,a\n满分,100\n甲,98\n最高分,98\n最低分,98\n",
      "a",
      ["甲 98"],
      "3 rows that are no students",
    ],
    ["Full Name,a\nMax Points,100\nMax,98\n", "a", ["Max 98"], '"Max Points"'],
  ];
  for (const [text, subjects, expected, note] of cases) {
    assertEquals(await marksIn(text, "--subjects", subjects), expected);
    assertStringIncludes(
      (await gradebook(text, "--subjects", subjects)).notes,
      note,
    );
  }
});
