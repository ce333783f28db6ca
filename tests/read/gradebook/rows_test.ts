/** Which rows are students. `gradebook` tries each flag that a question offers. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { studentsFromRows } from "../../../mod.ts";
import { gradebook, refusal } from "../../support/gradebook.ts";
import { printed, rivals } from "../../support/process.ts";
import { Random, times } from "../../support/random.ts";

const CLASS = "Name,Art\nada,45\nbo,41\ncy,30\ndee,31\n";
const FOUR = "ada,bo,cy,dee";

const read = (text, ...flags) => gradebook(text, "--subjects=Art", ...flags);
const namesIn = async (text, ...flags) =>
  (await read(text, ...flags)).students.map(({ name }) => name).join();

Deno.test("a row with a known label is left out and reported", async () => {
  for (const foot of ["Marks available,50", "Mean,37.5\nPassed,4\nFailed,0"]) {
    assertEquals(await namesIn(`${CLASS}${foot}\n`), FOUR);
    assertStringIncludes((await read(`${CLASS}${foot}\n`)).notes, "no student");
  }
  const sections = CLASS.replace("cy", "Average,43\ncy");
  assertEquals(await namesIn(`${sections}Average,30.5\n`), FOUR);
});

Deno.test("labels are known in other languages and beside a class, whatever their marks", async () => {
  const labels = "Keskiarvo,Moyenne de la classe,Klassendurchschnitt,Media," +
    "Średnia,ИТОГО,Ortalama,平均点,최고점,المتوسط,औसत,Rata-rata,Trung bình," +
    "Average 7A,7A Total,Class Average (%),Number of students,Pass mark," +
    "Period 3 Average,Average Year 7,National average,% passing,Answer Key," +
    "Total possible,Pts Possible,Perfect score,Coefficient,Demo Student";
  for (const label of labels.split(",")) {
    assertEquals(await namesIn(`${CLASS}${label},37\n`), FOUR, label);
  }
  assertEquals(await namesIn(`${CLASS}Massimo,45\nMinimo,30\n`), FOUR);
  assertEquals(await namesIn(`${CLASS}Massimo,45\n`), `${FOUR},Massimo`);
  assertEquals(await namesIn(`${CLASS}High,45\nLow,30\nMean,37\n`), FOUR);
  for (const name of ["Low", "Joe Average", "Coef"]) {
    assertEquals(await namesIn(`${CLASS}${name},30\n`), `${FOUR},${name}`);
  }
});

Deno.test("--include keeps a student whose name or marks are a summary's", async () => {
  for (const row of ["eli,36.75", "Media,20"]) {
    const [text, [name]] = [`${CLASS}${row}\n`, row.split(",")];
    assertEquals(await namesIn(text), FOUR);
    assertEquals(await namesIn(text, "--include", name), `${FOUR},${name}`);
  }
  const { notes } = await read(CLASS, "--include=zed");
  assertStringIncludes(notes, '--include: no row is named "zed"');
  const rows = [["Name", "Art"], ["ada", 1], ["Media", 2]];
  const options = { subjects: "Art", include: "media" };
  assertEquals(studentsFromRows(rows, options).length, 2);
});

Deno.test("a rounded mean on the last row is a question if it stands apart, and else gets a note", async () => {
  const plain = "Name,Art\nada,65\nbo,41\ncy,20\ndee,31\n";
  const inSets = plain.replaceAll(",", ",7A,");
  for (
    const text of [
      `${plain}\nAll,39`,
      `${plain}All,39.3`,
      `${plain}All,157`,
      `${inSets}All,,39`,
    ]
  ) {
    assertStringIncludes(
      await refusal(text, "--subjects=Art"),
      "If it is, use --include All\nIf not, use --exclude All",
    );
    assertEquals(await namesIn(text, "--exclude=All"), FOUR);
    assertEquals(await namesIn(text, "--include=All"), `${FOUR},All`);
  }
  const { students, notes } = await read(`${plain}eli,39\n`);
  assertEquals(students.length, 5);
  assertStringIncludes(notes, `"eli" on line 6, who has the others' mean`);
});

Deno.test("a first student called Max stays one, whatever their marks", async () => {
  for (const row of ["Max,40", "Max,50", "Max,100"]) {
    const text = CLASS.replace("\n", `\n${row}\n`);
    assertEquals(await namesIn(text), `Max,${FOUR}`);
  }
});

Deno.test("a label that is only part of a name is a student's", async () => {
  const text = "Last,First,Art\nDue,Anna,1\nMean,Sok,2\nMean,,1.5\n";
  assertEquals(await namesIn(text), "Anna Due,Sok Mean");
  assertEquals(await namesIn(text, "--name=Last"), "Due,Mean");
});

Deno.test("the others' mean or sum is left out and reported, whatever it is called", async () => {
  const { students, notes } = await read(`${CLASS}Everyone,36.75\n`);
  assertEquals(students.length, 4);
  assertStringIncludes(notes, `sum up the others', on line 6 ("Everyone")`);
  assertEquals(
    await namesIn(`${CLASS}Everyone,36.75\n`, "--exclude=bo"),
    "ada,cy,dee",
  );
  const body = "ada,10,3\nbo,7,4\ncy,2,1\ndi,,8\n";
  for (
    const rows of [`${body}Each,6.33,4\nBoth,19,16\n`, `All,19,16\n${body}`]
  ) {
    assertEquals(
      await namesIn(`Name,A,B\n${rows}`, "--subjects=A,B"),
      "ada,bo,cy",
    );
  }
});

Deno.test("a mean that chance may explain, or that has an ID, is a student", async () => {
  const books = [
    "Name,Art\na,2\nb,1\nc,1\nd,0\n",
    "Name,Art\na,60\nb,80\nc,70\nd,70\n",
    "Name,Art\na,5\nb,5\nc,5\nd,5\n",
    "Name,ID,Art\na,1,60\nb,2,81\nc,3,76\nd,4,72.33\n",
  ];
  for (const text of books) assertEquals(await namesIn(text), "a,b,c,d");
});

Deno.test("random classes seldom lose a student, and a mean of whole marks is seldom missed", () => {
  let [lost, missed] = [0, 0];
  for (let seed = 0; seed < 500; seed++) {
    const random = new Random(seed);
    const rows = times(random.int(8, 30), (k) => [
      `s${k}`,
      ...times(2, () => random.int(20, 50) + random.int(20, 50)),
    ]);
    const mean = (at) =>
      (rows.reduce((sum, row) => sum + row[at], 0) / rows.length).toFixed(1);
    const count = (...foot) =>
      studentsFromRows([["Name", "A", "B"], ...rows, ...foot], {
        subjects: "A,B",
      }).length;
    lost += rows.length - count();
    missed += count(["Each", mean(1), mean(2)]) - rows.length;
  }
  assert(lost <= 1 && missed <= 15, `${lost} lost, and ${missed} missed`);
});

Deno.test("Max and Min are students, unless their place and their marks show a summary", async () => {
  const cases = [
    ["Max,45\n", ",Max"],
    ["Max,45\nAverage,38.4\n", ",Max"],
    ["Max,40\nMin,35\n", ",Max,Min"],
    ["Max,45\nMin,30\n", ""],
    ["Min,30\nMax,45\nAverage,36.75\n", ""],
    ["Average,36.75\nMax,50\n", ""],
    ["Average,36.75\nMax,45\nMin,30\neli,9\nAverage,9\n", ",eli"],
    ["Average,36.75\nMax,45\neli,9\nAverage,9\n", ",eli"],
    ["Average,36.75\nMax,48\neli,9\nAverage,28.5\n", ",Max,eli"],
  ];
  for (const [foot, more] of cases) {
    assertEquals(await namesIn(CLASS + foot), FOUR + more, foot);
  }
});

Deno.test("marks below the last summary are a question, and each answer reads", async () => {
  for (const summary of ["Mean", "Everyone"]) {
    const text = `${CLASS}${summary},36.75\neli,4\nfay,0\n`;
    const message = await refusal(text, "--subjects=Art");
    assertStringIncludes(
      message,
      `name that summary: use --exclude ${summary}\n`,
    );
    assertStringIncludes(message, "If not, use --exclude eli,fay");
    assertEquals(await namesIn(text, "--exclude", summary), `${FOUR},eli,fay`);
    assertEquals(await namesIn(text, "--exclude=eli,fay"), FOUR);
  }
  for (const label of ["Points Possible", "Test Student"]) {
    assertEquals(await namesIn(`${CLASS}${label},50\neli,4\n`), `${FOUR},eli`);
  }
});

Deno.test("a row with only marks is nobody, where the others say who they are", async () => {
  const cases = [
    [
      "dni,Art\n41000001,2\n41000002,3\nB0000003,7\n41000004,8\n\n,15\n",
      "2,3,4,5",
    ],
    ["No,Art\n1,2\n2,3\n3,7\n,15\n", "2,3,4"],
    ["Set,Art\nA,2\nA,3\nB,7\n,15\n", "2,3,4"],
    ["Sex,Art\nF,2\n,3\nF,7\nM,9\n", "2,3,4,5"],
    ["Quiz,Art\n7,2\n9,3\n,8\n", "2,3,4"],
    ["Art,Comment\n2,good\n3,fine\n9,\n", "2,3,4"],
  ];
  for (const [text, lines] of cases) {
    assertEquals(await namesIn(text), lines, text);
  }
});

Deno.test("a newcomer needs only a name and marks, at the head or the foot", async () => {
  const header = "Name,Email,Class,Art,group,partner,gap,note\n";
  const rows = "ada,a@x,7A,1,1,bo,1,\nbo,b@x,7A,2,1,ada,1,\n";
  for (const newcomer of ["cy,,,9,,,,\n", "cy,,,9\n"]) {
    assertEquals(await namesIn(header + rows + newcomer), "ada,bo,cy");
    assertEquals(await namesIn(header + newcomer + rows), "cy,ada,bo");
  }
});

Deno.test("a sheet reads back as the same students, with no flag for its summaries", async () => {
  const cases = [
    ["Everyone,36.75\n", [], FOUR],
    ["Mean,36.75\nLäpi,4\n", ["--exclude=Läpi"], FOUR],
    ["Mean,36.75\neli,4\n", ["--exclude=Mean"], `${FOUR},eli`],
    ["eli,4\n", ["--exclude=eli"], `${FOUR},eli`],
  ];
  await Promise.all(cases.map(async ([foot, flags, names]) => {
    const asSheet = ["--subjects=Art", "--everyone", "--format=sheet"];
    const sheet = await printed(rivals(CLASS + foot, ...asSheet, ...flags));
    assertEquals(await namesIn(sheet), names);
  }));
});

Deno.test("Google Classroom's link above the class average is no student", async () => {
  const text = "Biology,,,5-Sep-26\nPeriod 2,,,Art\nOPEN CLASSROOM,,,100\n" +
    "Class average,,,75\nLi,ada,a@x,80\nWu,bo,b@x,70\n";
  assertEquals(await namesIn(text), "5,6");
});
