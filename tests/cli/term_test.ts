/** One sheet for the whole term, and every other kind of file that `--avoid` takes. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import papa from "papaparse";
import { marksIn } from "../support/gradebook.ts";
import { assertFails, deno, inFolder, rivals } from "../support/process.ts";
import { workbook } from "../support/workbook.ts";

const CLASS = "Name,Art\nada,10\nbo,11\ncy,50\ndee,51\n";
/** Its pairings but the best, in which ada has bo. These two tie. */
const OTHERS = ["ada cy\nbo dee\n", "ada dee\nbo cy\n"];
const HEADER = "Name,Art,group,partner,gap,note";
const SHEET =
  `${HEADER}\nada,10,1,bo,1,\nbo,11,1,ada,1,\ncy,50,2,dee,1,\ndee,51,2,cy,1,\n`;

/** Runs `--everyone` on `book`, avoiding each of `files`; or, with none, the book itself. */
async function run(book, files = [], ...flags) {
  let result;
  await inFolder(async (folder) => {
    const [own, ...others] = [book, ...files].map((content, k) => {
      const bytes = typeof content === "string"
        ? new TextEncoder().encode(content)
        : content;
      Deno.writeFileSync(`${folder}/${k}`, bytes);
      return `${folder}/${k}`;
    });
    const avoided = (files.length > 0 ? others : [own])
      .flatMap((path) => ["--avoid", path]);
    const usual = ["--subjects", "Art", "--everyone", ...avoided];
    result = await deno(["run", "-R", "rivals.ts", own, ...usual, ...flags]);
  });
  return result;
}

const notesOnHistory = ({ err }) => err.match(/^rivals: --avoid.*/gm) ?? [];
const rowsOf = (csv) => papa.parse(csv.trimEnd()).data;

/** The ways in which a spreadsheet or a script hands a sheet back, with the flags that each needs. */
const TRIPS = [
  (rows) => [papa.unparse(rows)],
  (rows) => [papa.unparse([["Term 1"], [], ...rows], { delimiter: ";" })],
  (rows) => [
    workbook({
      Term: rows.map((cells) =>
        cells.map((cell) => /^\d+$/.test(cell) ? Number(cell) : cell)
      ),
    }),
  ],
  (rows) => [
    Uint8Array.from(papa.unparse(rows), (letter) => letter.charCodeAt(0)),
    "--encoding=windows-1252",
  ],
  ([header, ...rows]) => [papa.unparse([
    header.map((heading, at) =>
      header.indexOf(heading) < at ? `${heading}.${at}` : heading
    ),
    ...rows.toReversed(),
  ])],
];

Deno.test("a term on one sheet repeats no pair, through spreadsheets, absences, a newcomer and a leaver", async () => {
  const names = ["=Zoé", "Li, Bo", ..."abcdefghijk"];
  let rows = [["Name", "Art"], ...names.map((name, k) => [name, `${k * k}`])];
  const rowOf = (name) => rows.find(([own]) => own === name);
  const changes = [
    () => {},
    () => rowOf("a")[1] = "absent",
    () => rowOf("a")[1] = "4",
    () => rows.splice(1, 0, ["new", "5"]),
    () => rows = rows.filter(([name]) => name !== "b"),
    () => {},
  ];
  const met = new Set();
  for (const [week, change] of changes.entries()) {
    change();
    const [book, ...flags] = TRIPS[week % TRIPS.length](rows);
    const result = await run(book, [], "--format=sheet", ...flags);
    assertEquals([result.code, notesOnHistory(result).length], [
      0,
      +(week === 0),
    ], result.err);
    rows = rowsOf(result.out);
    assertEquals(rows[0].slice(2 + 4 * week).join(), "group,partner,gap,note");
    const present = rows.slice(1).filter(([, mark]) => mark !== "absent");
    for (const [group, members] of Map.groupBy(present, (row) => row.at(-4))) {
      assert(group !== "" && members.length >= 2);
      for (const [a] of members) {
        for (const [b] of members.filter(([name]) => a < name)) {
          assert(!met.has(`${a}|${b}`), `${a} and ${b} in week ${week + 1}`);
          met.add(`${a}|${b}`);
        }
      }
    }
  }
});

Deno.test("every week of a sheet counts, as the gradebook or beside it", async () => {
  const { out: twoWeeks } = await run(SHEET, [], "--format=sheet");
  const last = OTHERS[rowsOf(twoWeeks)[1].at(-3) === "cy" ? 1 : 0];
  const without = (...columns) =>
    papa.unparse(
      rowsOf(twoWeeks).map((cells) =>
        cells.filter((_, at) => !columns.includes(at))
      ),
    );
  const sheets = [
    twoWeeks,
    twoWeeks.replace("group,partner", "Week 1 group,Partner (wk 1)"),
    without(3, 4, 5),
    without(2, 6),
    without(1, 3, 4, 5, 7, 8, 9),
  ];
  const results = await Promise.all([
    ...sheets.slice(0, -1).map((sheet) => run(sheet)),
    ...sheets.map((sheet) => run(CLASS, [sheet])),
  ]);
  for (const { out, err } of results) assertEquals(out, last, err);
});

Deno.test("a renamed week still counts", async () => {
  const rows = "ada,10,1,bo,1,,1,cy,40,\nbo,11,1,ada,1,,2,dee,40,\n" +
    "cy,50,2,dee,1,,1,ada,40,\ndee,51,2,cy,1,,2,bo,40,\n";
  const sheets = [
    "Oct 3 group,Oct 3 partner,gap,note",
    "Lab 1 group,partner,gap,note",
    "Week one Group,Week one Partners,x,y",
    "group 3/10,partner 3/10,gap 3/10,note 3/10",
    "x,old partner,old gap,note",
  ].map((week) => `Name,Art,${week},new_group,new_partner,gap,note\n${rows}`);
  for (const sheet of sheets) {
    for (
      const { out, err } of await Promise.all([run(sheet), run(CLASS, [sheet])])
    ) {
      assertEquals(out, OTHERS[1], sheet + err);
    }
  }
  const classes =
    "Name,Art,Tutor group,Lab partner\nada,10,1,bo\nbo,11,1,ada\ncy,50,1,dee\ndee,51,1,cy\n";
  assert(OTHERS.includes((await run(classes, [], "--within=Tutor group")).out));
});

Deno.test("a sheet changes only the marks that would not read back the same", async () => {
  const cases = [
    [["1,125", "2,375", "5", "6"], ["1.125", "2.375", "5", "6"]],
    [["1,125%", "1,5", "5", "6"], ["1.125%", "1,5", "5", "6"]],
    [["1.125", "1.000,5", "5", "6"], ["1125", "1.000,5", "5", "6"]],
    [["1,125", "2,125", "5,5", "6,5"], ["1,125", "2,125", "5,5", "6,5"]],
    [["1.125", "2.375", "5", "6"], ["1.125", "2.375", "5", "6"]],
  ];
  for (const [marks, written] of cases) {
    const book = `Name;Art;Fee\n${
      marks.map((mark, k) => `s${k};${mark};1,250\n`).join("")
    }`;
    const { out } = await run(book, [], "--format=sheet");
    assertEquals(
      rowsOf(out).slice(1).map((cells) => cells.slice(1, 3)),
      written.map((mark) => [mark, "1,250"]),
    );
    assertEquals(
      await marksIn(out, "--subjects=Art"),
      await marksIn(book, "--subjects=Art"),
    );
  }
});

Deno.test("sheets that are cut down, and results that are saved again, are read as groups", async () => {
  const files = [
    "Name,group\nada,1\nbo,1\ncy,2\ndee,2\n",
    "Group;Student\nRed;ada\nRed;bo\nBlue;cy\nBlue;dee\n",
    "Kid,group\nada,1\nbo,1\ncy,2\ndee,2\n",
    "Name,partner\nada,bo\ncy,dee\n",
    "Group 1,ada,bo\nGroup 2,cy,dee\n",
    "Group,Name,Partner\n1,ada,bo\n2,cy,dee\n",
    '"ada"\t"bo"\n"cy"\t"dee"\n',
    '{"second":"bo","first":"ada"}\n',
    workbook({ Groups: [["ada", "bo"], ["cy", "dee"]] }),
  ];
  const results = await Promise.all(files.map((file) => run(CLASS, [file])));
  for (const { out, err } of results) assert(OTHERS.includes(out), err);
});

Deno.test("the teacher's own Group column is a class, and no week", async () => {
  const book = (heading) =>
    `Name,${heading},Art\na,1,1\nb,1,2\nc,1,8\nd,1,9\ne,2,1\nf,2,2\n`;
  await Promise.all(["Group", "group"].map(async (heading) => {
    const first = await run(
      book(heading),
      [],
      "--within=group",
      "--format=sheet",
    );
    const [within, whole] = await Promise.all([
      run(first.out, [], "--within=group"),
      run(first.out),
    ]);
    assert(/^a [cd]\nb [cd]\n$/.test(within.out), within.out);
    assertEquals(notesOnHistory(within), []);
    // Were the class a week, a to d could meet only e and f.
    assertEquals(whole.out.match(/\w/g).length, 6);
    assertStringIncludes(
      whole.err,
      `#2, "${heading}", for the gradebook's own`,
    );
  }));
});

Deno.test("a sheet's own columns are not taken for marks, nor wanted of a newcomer", async () => {
  const sheet = "Name,A,B,C,group,partner,gap,note\nada,1,1,1,1,bo,0,\n" +
    "bo,1,1,1,1,ada,0,\n";
  assertEquals(
    (await rivals(`${sheet}cy,1,1,1\n`)).out,
    "ada bo\nada cy\nbo cy\n",
  );
  await assertFails(rivals(`${sheet}cy,1,1,2,dee,0,\n`), 1, "found 7 cells");
  await assertFails(rivals(`${sheet}cy,1,1\n`), 1, "found 3 cells");
});

Deno.test("partners swapped by hand get a note, and the groups count", async () => {
  const swapped = SHEET.replace(
    /,(bo|ada|dee|cy),/g,
    (_, name) => `,${{ bo: "cy", ada: "dee", dee: "ada", cy: "bo" }[name]},`,
  );
  for (
    const result of await Promise.all([run(swapped), run(CLASS, [swapped])])
  ) {
    assert(OTHERS.includes(result.out));
    assertEquals(notesOnHistory(result).length, 1);
    assertStringIncludes(result.err, 'disagree: "ada" has the partner "cy"');
  }
});

Deno.test("line numbers get a note, but the gradebook's own rows need no names", async () => {
  const unnamed = SHEET.replace(/^\w+,/gm, "").replace(/bo|ada|dee|cy/g, "0");
  const moved = unnamed.replace("\n", "\n90\n91\n");
  const [beside, own, namesakes] = await Promise.all([
    run("Art,X\n10,\n11,\n50,\n51,\n", ["2 3\n4 5\n"]),
    run(moved),
    run(SHEET.replaceAll("cy", "ada"), [], "--format=csv"),
  ]);
  assertStringIncludes(beside.err, "once rows move, history needs --name");
  assertEquals(notesOnHistory(own), []);
  assert(own.code === 0 && !/4 5|6 7/.test(own.out), own.out);
  const gaps = rowsOf(namesakes.out).slice(1).map((row) => Number(row[2]));
  assertEquals(gaps[0] + gaps[1], 80);
});

Deno.test("a student who has left gets one note, however many files name them", async () => {
  const files = Array.from(
    { length: 9 },
    (_, k) => `zed ${k % 2 ? "ada" : "bo"}\n`,
  );
  const notes = notesOnHistory(await run(CLASS, files));
  assertEquals(notes.length, 1);
  assertStringIncludes(
    notes[0],
    'and 6 more: no student to be matched is named "zed"',
  );
});

Deno.test("a file to avoid that cannot be trusted says why", async () => {
  await assertFails(
    run(CLASS, [SHEET + SHEET]),
    1,
    "line 6: found another header",
  );
  await assertFails(
    run(CLASS, [Uint8Array.of(0xe9, 10)]),
    1,
    "--encoding is only for the gradebook",
  );
  assertStringIncludes((await run(CLASS)).err, "found no earlier groups");
});

Deno.test("a flag is said not to apply just when a message suggests it", async () => {
  const cutShort = Uint8Array.of(0xff, 0xfe, 97, 0, 98);
  await assertFails(run(CLASS, [cutShort]), 1, "only for the gradebook");
  const { err } = await run(CLASS, ["x --skip or y,bo\n"]);
  assert(err.includes('"x --skip or y"') && !err.includes("But"), err);
});

Deno.test("the gradebook is its own history by any path", () =>
  inFolder(async (folder) => {
    // Only the gradebook's own rows can tell these two namesakes apart.
    Deno.writeTextFileSync(`${folder}/week`, SHEET.replaceAll("cy", "ada"));
    const avoiding = (path) =>
      deno([
        ...["run", "-R", "rivals.ts", `${folder}/week`],
        ...["--subjects", "Art", "--everyone", "--avoid", path],
      ]);
    const { code, out } = await avoiding(`${folder}/./week`);
    assertEquals([code, out], [0, (await avoiding(`${folder}/week`)).out]);
  }));

/** What version 1.0.0 wrote for `--everyone`, in each format. */
const RELEASED = {
  text: "=Zoé\tLi, Bo\tcy\nal x\tdee\n",
  csv: `first,second,Art,total
"'=Zoé","Li, Bo",1,1
"'=Zoé",cy,2,2
"Li, Bo",cy,1,1
al x,dee,1,1
`,
  jsonl: `{"first":"=Zoé","second":"Li, Bo","differences":{"Art":1},"total":1}
{"first":"=Zoé","second":"cy","differences":{"Art":2},"total":2}
{"first":"Li, Bo","second":"cy","differences":{"Art":1},"total":1}
{"first":"al x","second":"dee","differences":{"Art":1},"total":1}
`,
  sheet: `\ufeffID,Name,Art,group,partner,gap,note
1,"'=Zoé",10,1,"""Li, Bo"", cy",2,trio
2,"Li, Bo",11,1,"'=Zoé, cy",1,trio
3,cy,12,1,"'=Zoé, ""Li, Bo""",2,trio
4,dee,50,2,al x,1,
5,al x,51,2,dee,1,
6,fay,"'-",,,,left out: no mark for Art
`,
  unnamedSheet: `\ufeffArt,Maths,group,partner,gap,note
10,1,1,"3, 4",2,trio
11,1,1,"2, 4",1,trio
12,1,1,"2, 3",2,trio
50,1,2,6,1,
51,1,2,5,1,
`,
};

Deno.test("released results are still history, and a trio is all its three pairs", async () => {
  const { unnamedSheet, ...named } = RELEASED;
  const book =
    'Name,Art\n=Zoé,10\n"Li, Bo",11\ncy,12\ndee,50\nal x,51\nfay,90\n';
  const noNameColumn = named.sheet.replace("Name", "Who");
  const results = await Promise.all([
    ...[...Object.values(named), noNameColumn].map((file) => run(book, [file])),
    run(named.sheet.replace(`"'-"`, "90")),
  ]);
  for (const result of results) {
    assertEquals(notesOnHistory(result), []);
    const pairs = result.out.trimEnd().split("\n");
    assertEquals(pairs.map((pair) => pair.match(/dee|al x|fay/g).length), [
      1,
      1,
      1,
    ]);
  }
  const { out } = await run(
    "Art,Maths\n10,1\n11,1\n12,1\n50,1\n51,1\n90,1\n",
    [unnamedSheet],
  );
  assert(/^2 [567]\n3 [567]\n4 [567]\n$/.test(out), out);
  assertStringIncludes((await run(named.sheet)).err, "absent mark, on line 7");
});

Deno.test("a group's cells may differ in letter case or in zeros", async () => {
  for (const [one, other] of [["1", "1.0"], ["A", "a"]]) {
    const week = `Name,group\nada,${one}\nbo,${other}\n`;
    assert(OTHERS.includes((await run(CLASS, [week])).out));
  }
});

Deno.test("marks that are headed like a week are no history", async () => {
  const week = "Name,Art,Group project,Partner quiz\nada,10,7,3\nbo,11,7,abs\n";
  const result = await run(CLASS, [week]);
  assertEquals(result.out, "ada bo\ncy dee\n");
  assertStringIncludes(result.err, "found no earlier groups");
});

Deno.test("a line of JSON with other keys is refused", async () => {
  const week = '{"name":"cy"}\n{"a":"ada","b":"bo"}\n';
  const { code, out, err } = await run(CLASS, [week]);
  assertEquals([code, out], [1, ""]);
  assertStringIncludes(err, "line 2");
  assertStringIncludes(err, 'wanted the keys "first" and "second"');
});
