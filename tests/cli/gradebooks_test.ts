/** Nobody is invented, doubled or lost. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { countRivals } from "../../mod.ts";
import { bytesOf, outcome } from "../support/files.ts";
import { gradebook } from "../support/gradebook.ts";
import { assertFails, rivals } from "../support/process.ts";

/** A later `--subjects` overrides this one. */
const read = (text, ...flags) => gradebook(text, "--subjects", "A", ...flags);
const namesIn = async (text, ...flags) =>
  (await read(text, ...flags)).students.map(({ name }) => name).join();
const refusal = async (text, ...flags) =>
  (await outcome(read(text, ...flags))).message;

Deno.test("one person twice is refused in a matching, and noted in a listing", async () => {
  const twice = "ID,Name,A\n1,ada,84\n1,Ada,85\n2,bo,82\n";
  await assertFails(
    rivals(twice, "--subjects", "A", "--match"),
    1,
    '"ada" on lines 2 and 3',
  );
  assertStringIncludes((await read(twice)).notes, "lines 2 and 3");
  for (
    const text of [
      "ID,Name,A\n1,ada,84\n2,ada,85\n",
      "Class ID,Name,A\n1,ada,84\n1,ada,85\n",
      "ID,Name,A\n,ada,84\n,ada,85\n",
      "ID,Name,A\n-----,ada,84\n-----,ada,85\n",
    ]
  ) {
    assertEquals(await namesIn(text, "--match"), "ada,ada");
  }
});

Deno.test("a missing group leaves a student out, and one number is one group", async () => {
  const matched = (...groups) =>
    rivals(
      `id,t,age\n${
        groups.map((group, k) => `p${k + 1},${group},${k === 1 ? 41 : 40}\n`)
          .join("")
      }`,
      ...["--name", "id", "--subjects", "age", "--across", "t", "--match"],
    );
  const cases = [
    [["1", "0", "NA"], "p1 p2\n", "class or side, on line 4"],
    [["TRUE", "false", "NA"], "p1 p2\n", 'sides: "TRUE" (1) and "false" (1)'],
    [["EU", "AF", ""], "p1 p2\n", "class or side, on line 4"],
    [["NA", "1", "0"], "p2 p3\n", "class or side, on line 2"],
    [["EU", "AF", "NA"], "p1 p3\n", '"NA" (1)'],
    [["1", "0", "1.0", "01"], "p1 p2\n", 'sides: "1" (3) and "0" (1)'],
    [["NA", "NA"], "", 'sides: "NA" (2)'],
    [["1.1", "1.1", "1.10"], "p1 p3\n", '"1.10" (1)'],
  ];
  await Promise.all(cases.map(async ([groups, pairs, note]) => {
    const { out, err } = await matched(...groups);
    assertEquals(out, pairs);
    assertStringIncludes(err, note);
  }));
});

Deno.test("rows of points, weights, dates and statistics, or with no name, are reported", async () => {
  const rows = [
    "Points,10",
    "Weight,1",
    "StDev,1",
    "Média,9",
    "均分,9",
    "平均成绩,9",
    "及格率,90%",
    ",10",
    "Date,5-Sep-2026",
    "Termin,05.09.2026",
  ];
  for (const row of rows) {
    const { students, notes } = await read(`Name,A\n${row}\nada,10\nbo,8\n`);
    assertEquals(students.length, 2, row);
    assert(/left out 1 row.* on line 2/.test(notes), notes);
  }
});

Deno.test("unknown words are gathered into a flag that works", async () => {
  const book =
    "Name,A\nada,9\nbo,8\ncy,AB\ndi,未考\neli,ab\nfay,-99.0\nLi Na,8\n";
  await assertFails(
    rivals(book, "--subjects", "A", "--absent", "-99"),
    1,
    '--absent="-99,AB,未考"',
  );
  const { out, err } = await rivals(
    book,
    "--subjects",
    "A",
    "--absent=-99,AB,未考",
    "--exclude",
    "li na,zed",
  );
  assertEquals(out, "ada bo\n");
  assertStringIncludes(err, "left out 4 students");
  assertStringIncludes(err, 'no row is named "zed"');
  assertEquals(
    await namesIn(
      'Name,A\n"Li, Na",1\nbo,2\nodd,1,2\n',
      "--exclude",
      "Li, Na",
      "--exclude",
      "odd",
    ),
    "bo",
  );
  assertEquals(
    (await rivals("3\na 1 1 1\nb 1 1 1\nc 1 1 1\n", "--exclude", "b")).out,
    "a c\n",
  );
});

Deno.test("grades that are no numbers are told so, and are never offered as absences", async () => {
  for (
    const marks of [
      "A B+",
      "A B",
      "17/20 9/20",
      "5 17/20",
      "0 B+",
      "5 ４５",
      "5 45*",
    ]
  ) {
    const book = `Name,Art\nada,${marks.replace(" ", "\nbo,")}\n`;
    const message = await refusal(book, "--subjects=Art");
    assertStringIncludes(message, "marks must be numbers");
    assert(!message.includes("--absent"), message);
  }
});

Deno.test("no student left is exit 1", async () => {
  const runs = [
    rivals("Name,Art\nada,A\nbo,B+\n", "--subjects=Art", "--absent=A,B+"),
    rivals("Name,A\nada,1\n", "--subjects=A", "--exclude=ada"),
    rivals("Name,A,C\nada,1,\n", "--subjects=A", "--within=C"),
    rivals("1\nada 1 2 3\n", "--exclude=ada"),
  ];
  for (const run of runs) await assertFails(run, 1, "no student left");
});

Deno.test("a mark is never a heading, and students across the page are told so", async () => {
  for (
    const text of [
      "Name,A,B\nada,5,2\nbo,5,2\ncy,9,2\n",
      "id,A,B\np,5,2\nq,5,3\n",
      "Name,A,B,C\nada,5,5,2\nbo,1,3,4\n",
    ]
  ) {
    assertStringIncludes(
      await refusal(text, "--subjects", "2"),
      'no column headed "2"',
    );
  }
  assertStringIncludes(
    await refusal("Name,Grade,X\nada,A,2\nbo,3,4\n"),
    'no column headed "A"',
  );
  assertEquals(
    await namesIn("Quiz\nName,1,2\nada,5,2\n", "--subjects", "2"),
    "ada",
  );
  for (const subjects of ["Art,Maths", "Art"]) {
    assertStringIncludes(
      await refusal(
        "Subject,ada,bo,cy\nArt,9,8,2\nMaths,7,7,1\n",
        "--subjects",
        subjects,
      ),
      "across the page",
    );
  }
});

Deno.test("the platforms' headings go by their short names", async () => {
  assertEquals(
    await namesIn("Nombre,Apellido(s),A\nAna,Ruiz,8\nAna,Gil,7\n"),
    "Ana Ruiz,Ana Gil",
  );
  for (
    const heading of [
      "H5P: A (Real)",
      "Database: A (Real)",
      "Tarea:A (Real)",
      "Devoir : A (Brut)",
      "作业：A (实际分数)",
      "A Points Grade <Numeric MaxPoints:100 Weight:5>",
    ]
  ) {
    const { students } = await read(
      `Name,${
        heading.replace(/\(.*|Points.*/, "(Feedback)")
      },${heading}\nada,Good,'-1.50\nbo,,2\n`,
    );
    assertEquals(students.map(({ scores }) => scores[0]), [-1.5, 2], heading);
  }
});

Deno.test("computed margins are read", async () => {
  const book = "name,a\nada,1\nbo,1.05\n";
  for (
    const [margin, pairs] of [["0.05834829174628312", "ada bo\n"], [
      "0.04834829174628312",
      "",
    ], ["Infinity", "ada bo\n"]]
  ) {
    assertEquals(
      (await rivals(book, "--subjects", "a", "--margin", margin)).out,
      pairs,
    );
  }
  const students = [1, 1.3].map((mark) => ({ name: "s", scores: [mark] }));
  assertEquals(
    [0.1 * 3, 0.7 - 0.4, 0.29999, 1 / 7, Infinity, 1e300].map((margin) =>
      countRivals(students, { margin })
    ),
    [1, 1, 0, 0, 1, 1],
  );
});

Deno.test("a sheet guards formulas but not a dash, and reads back as it was", async () => {
  const book =
    "Name,A,Phone\n=ada,1,+44 7700 900123\n't Hart,2,a;-b\ncy,-,-\ndee,--,\n";
  const flags = ["--subjects", "A", "--match", "--format", "sheet"];
  const { out } = await rivals(book, ...flags);
  assertEquals(out.split("\n").slice(1, 4), [
    `"'=ada",1,"'+44 7700 900123",1,'t Hart,1,`,
    `'t Hart,2,a;'-b,1,"'=ada",1,`,
    "cy,-,-,,,,left out: no mark for A",
  ]);
  const [before, after] = [
    await read(book, ...flags),
    await read(out, ...flags),
  ];
  assertEquals(after.students, before.students);
  assertEquals(await namesIn(out), "=ada,'t Hart");
  const filled = ({ sheet }) =>
    sheet.rows.map(({ cells }) => cells.slice(0, 3).filter(Boolean));
  assertEquals(filled(after), filled(before));
});

Deno.test("the best matching refuses its first student too many, and reads no further", async () => {
  function* endless(head, row) {
    yield* bytesOf(head);
    for (let n = 0; n < 300; n++) yield* bytesOf(row.repeat(1000));
    throw new Error("it read on");
  }
  const table = await outcome(
    read(endless("Name,A\n", "ada,1234\n"), "--optimal"),
  );
  assertStringIncludes(table.message, "line 250002: found too many students");
  const counted = await outcome(gradebook("250001\n", "--everyone"));
  assertStringIncludes(counted.message, "line 1: found too many students");
  // Those who are left out do not count.
  const full = `Name,A,C\nx,1,NA\ny,,1\n${"ada,1,1\n".repeat(250_000)}`;
  const { students } = await read(bytesOf(full), "--optimal", "--within", "C");
  assertEquals(students.length, 250_000);
});

Deno.test("an ID is the same in either letter case, in any script", async () => {
  for (const id of ["S1", "Ж1", "É@x"]) {
    const text = `ID,Name,A\n${id},ada,84\n${id.toLowerCase()},ada,85\n`;
    assertStringIncludes((await read(text)).notes, "lines 2 and 3");
  }
});
