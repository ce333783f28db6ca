/** One sheet for the whole term, and every other kind of file that `--avoid` takes. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import papa from "papaparse";
import { marksIn } from "../support/gradebook.ts";
import { assertFails, deno, inFolder, rivals } from "../support/process.ts";
import { counted, notesOnHistory, rowsOf, run } from "../support/term.ts";
import { times } from "../support/random.ts";
import { workbook } from "../support/workbook.ts";

const CLASS = "Name,Art\nada,10\nbo,11\ncy,50\ndee,51\n";
/** Its pairings but the best, in which ada has bo. These two tie. */
const OTHERS = ["ada cy\nbo dee\n", "ada dee\nbo cy\n"];
const HEADER = "Name,Art,group,partner,gap,note";
const SHEET =
  `${HEADER}\nada,10,1,bo,1,\nbo,11,1,ada,1,\ncy,50,2,dee,1,\ndee,51,2,cy,1,\n`;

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
    assertEquals([result.code, notesOnHistory(result)], [0, []], result.err);
    rows = rowsOf(result.out);
    assertEquals(
      rows[0].slice(2 + 4 * week),
      ["group", "partner", "gap", "note"].map((word) =>
        week === 0 ? word : `${word} ${week + 1}`
      ),
    );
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
    twoWeeks.replace("group,partner", "Week 1,Buddy"),
    twoWeeks.replaceAll(" 2", ""),
    without(3, 4, 5),
    without(2, 5, 6),
    papa.unparse(rowsOf(twoWeeks).map((cells) => cells.toReversed())),
    without(2, 6),
    without(1, 3, 4, 5, 7, 8, 9),
  ];
  const results = await Promise.all([
    ...sheets.slice(0, -1).map((sheet) => run(sheet)),
    ...sheets.map((sheet) => run(CLASS, [sheet])),
  ]);
  for (const result of results) {
    assertEquals([result.out, counted(result)], [
      last,
      "2 earlier weeks, 4 pairs",
    ]);
  }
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
    "Week 1,Buddy,gap,note",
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

Deno.test("a sheet keeps the gradebook's separator, decimal mark and line breaks", async () => {
  const added = (separator) =>
    ["group", "partner", "gap", "note"].join(separator);
  const cases = [
    [
      "Name;Art\nada;12,5\nbo;11\n",
      `Name;Art;${added(";")}\nada;12,5;1;bo;1,5;\nbo;11;1;ada;1,5;\n`,
    ],
    [
      "Name;Art\nada;1.12\nbo;-2\n",
      `Name;Art;${added(";")}\nada;1.12;1;bo;3.12;\nbo;-2;1;ada;3.12;\n`,
    ],
    [
      "Name\tArt\nLi, A\t-1,5\nbo\t1\n",
      `Name\tArt\t${
        added("\t")
      }\nLi, A\t-1,5\t1\tbo\t2,5\t\nbo\t1\t1\tLi, A\t2,5\t\n`,
    ],
    [
      'Name,Art\nada,"-1,5"\nbo,1\n',
      `Name,Art,${added(",")}\nada,"-1,5",1,bo,"2,5",\nbo,1,1,ada,"2,5",\n`,
    ],
    [
      'Name,Art,"A\r\nB"\r\nada,1,"x\r\ny"\r\nbo,2,\r\n',
      `Name,Art,"A\nB",${added(",")}\nada,1,"x\ny",1,bo,1,\nbo,2,,1,ada,1,\n`,
    ],
  ];
  for (const [book, sheet] of cases) {
    assertEquals((await run(book, [], "--format=sheet")).out, sheet);
  }
});

Deno.test("a sheet's marks read back the same", async () => {
  const cases = [
    ["1,125", "2,375", "5", "6"],
    ["1,125%", "1,5", "5", "6"],
    ["1.125", "1.000,5", "5", "6"],
    ["1,125", "1,000.5", "5", "6"],
    ["1.125", "2.375", "5.5", "6"],
  ];
  for (const marks of cases) {
    const rows = marks.map((mark, k) => `s${k};${mark};1,250\n`);
    const book = `Name;Art;Fee\n${rows.join("")}`;
    const { out } = await run(book, [], "--format=sheet");
    assertEquals(
      await marksIn(out, "--subjects=Art"),
      await marksIn(book, "--subjects=Art"),
    );
  }
});

Deno.test("no heading stands twice", async () => {
  const headerOf = async (book, ...flags) =>
    (await run(book, [], ...flags)).out.split("\n")[0];
  assertEquals(
    await headerOf(
      "Name,Art,Note,x,x\nada,1,a,b,c\nbo,2,a,b,c\n",
      "--format=sheet",
    ),
    "Name,Art,Note,x,x 2,group 1,partner 1,gap 1,note 1",
  );
  assertEquals(
    await headerOf(
      "Name,total\nada,1\nbo,2\n",
      "--subjects=total",
      "--format=csv",
    ),
    "first,second,total 2,total",
  );
});

Deno.test("the gradebook's own weeks count with no flag, a file's add to them, and none turns them off", async () => {
  const own = await run(SHEET);
  assert(OTHERS.includes(own.out), own.out);
  assertEquals(counted(own), "1 earlier week, 2 pairs");
  const [twice, added, off, onlyFile, matched, fresh] = await Promise.all([
    run(SHEET, [SHEET, "ada bo\ncy dee\n"]),
    run(SHEET, [OTHERS[0]]),
    run(SHEET, [], "--avoid=none"),
    run(SHEET, [OTHERS[0]], "--avoid=none"),
    rivals(SHEET, "--subjects=Art", "--match", "--margin=50"),
    run(CLASS),
  ]);
  assertEquals(counted(twice), "1 earlier week, 2 pairs");
  assertEquals([added.out, counted(added)], [
    OTHERS[1],
    "2 earlier weeks, 4 pairs",
  ]);
  assertEquals([off.out, counted(off)], ["ada bo\ncy dee\n", undefined]);
  assertEquals(onlyFile.out, "ada bo\ncy dee\n");
  assertEquals(matched.out, "ada dee\nbo cy\n");
  assertEquals(counted(fresh), undefined);
});

Deno.test("a long gradebook's week counts under any heading, beside any other columns", async () => {
  const rows = times(12_000, (k) => {
    const partner = (k + 6000) % 12_000;
    return `s${k},s${k}@x.org,${k % 6000},${k % 7},s${partner}\n`;
  });
  const result = await run(
    `Name,Email,Art,Room,Buddy\n${rows.join("")}`,
    [],
    "--format=csv",
  );
  assertEquals(counted(result), "1 earlier week, 6000 pairs");
  assert(!result.out.includes(",0,0\n"));
});

Deno.test("a sheet carries the weeks of other files, those of absentees and leavers too", async () => {
  const files = [SHEET, "first,second\nada,cy\nbo,dee\n"];
  const fresh = "Name,Art\nada,10\nbo,\ncy,50\neli,11\nfay,50\n";
  const { out: sheet } = await run(fresh, files, "--format=sheet");
  assertEquals(rowsOf(sheet).map((cells) => cells.slice(2, 7).join()), [
    "group,partner,group 2,partner 2,group 3",
    "1,bo,1,cy,1",
    "1,ada,2,dee,",
    "2,dee,1,ada,2",
    ",,,,1",
    ",,,,2",
  ]);
  const back = await run(CLASS, [sheet]);
  assertEquals([back.out, counted(back)], [
    OTHERS[1],
    "3 earlier weeks, 4 pairs",
  ]);
});

Deno.test("a typed term, a trio's pairs and a large group are carried whole", async () => {
  const book = `Name,Art\n${times(12, (k) => `s${k},${k}\n`).join("")}`;
  const cases = [
    ["s0 s1\ns2 s3\ns0 s2\ns1 s0\n", "2 earlier weeks, 3 pairs"],
    ["first,second\ns0,s1\ns0,s2\ns1,s2\n", "1 earlier week, 3 pairs"],
    [`${times(11, (k) => `s${k}`).join(" ")}\n`, "1 earlier week, 55 pairs"],
  ];
  for (const [file, expected] of cases) {
    const first = await run(book, [file], "--format=sheet");
    assertEquals(counted(first), expected);
    const carried = papa.unparse(
      rowsOf(first.out).map((cells) => cells.slice(0, -4)),
    );
    assertEquals(counted(await run(carried)), expected);
  }
});

Deno.test("marks, sets and mentors are no week", async () => {
  const books = [
    "Name,Art,Group project,Partner feedback\nada,1,80,good\nbo,2,80,good\ncy,30,60,fair\ndee,31,60,fair\n",
    "Name,Art,Group,Partner quiz\nada,1,1,3\nbo,2,1,4\ncy,30,2,1\ndee,31,2,2\n",
    "Name,Art,Mentor\nada,1,bo\nbo,2,\ncy,30,dee\ndee,31,\n",
    "Name,French,Group\nada,5,A\nbo,6,A\ncy,7,B\ndee,9,B\n",
    "Kid,French,Set\nada,5,A\nbo,6,A\n",
    "name\nada\n",
    "",
  ];
  await Promise.all(books.map(async (book) => {
    await assertFails(run(CLASS, [book]), 1, "holds no week");
    if (!book.includes("Art")) return;
    const own = await run(book);
    assertEquals([own.out, counted(own)], ["ada bo\ncy dee\n", undefined]);
  }));
});

Deno.test("marks beside a partner column are not its groups", async () => {
  const book =
    "Name,Art,French,partner\nada,10,80,bo\nbo,11,60,ada\ncy,50,80,dee\ndee,51,60,cy\n";
  assertEquals((await run(book, [OTHERS[1]])).out, OTHERS[0]);
  const grades = times(8, (k) => `s${k},${k},${k % 4 + 1},s${k ^ 1}\n`).join(
    "",
  );
  await assertFails(
    run(`Name,Art,Grade,Buddy\n${grades}`),
    1,
    'If "Grade" holds that week',
  );
});

Deno.test("students who were both away have not met", async () => {
  for (const cells of ["away,,,", "away,$2,1,"]) {
    const result = await run(SHEET.replace(/(2,)(dee|cy),1,/g, cells));
    assertEquals(counted(result), "1 earlier week, 1 pair");
  }
});

Deno.test("sheets that are cut down, and results that are saved again, are read as groups", async () => {
  const files = [
    "Name,group\nada,1\nbo,1\ncy,2\ndee,2\n",
    "Group;Student\nRed;ada\nRed;bo\nBlue;cy\nBlue;dee\n",
    "Kid,group\nada,1\nbo,1\ncy,2\ndee,2\n",
    "Name,partner\nada,bo\ncy,dee\n",
    SHEET.replace(/^(ada|bo|cy|dee)/gm, ""),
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
    assert(/^a [cd]\nb [cd]\ne f\n$/.test(within.out), within.out);
    assertEquals(notesOnHistory(within), []);
    // Were the class a week, a to d could meet only e and f.
    assertEquals(whole.out.match(/\w/g).length, 6);
    assertEquals(counted(whole), "1 earlier week, 3 pairs");
  }));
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

/** The fewest pairs that have met, over all ways to place `names` in pairs and at most one trio. */
function fewestRepeats(names, met, known = new Map()) {
  if (names.length <= 3) {
    return pairsIn(names).filter((pair) => met.has(pair)).length;
  }
  const key = names.join();
  if (known.has(key)) return known.get(key);
  const [first, ...rest] = names;
  const groups = rest.flatMap((second, at) => [
    [first, second],
    ...(names.length % 2
      ? rest.slice(at + 1).map((third) => [first, second, third])
      : []),
  ]);
  const costs = groups.map((group) =>
    fewestRepeats(group, met) +
    fewestRepeats(names.filter((name) => !group.includes(name)), met, known)
  );
  known.set(key, Math.min(...costs));
  return known.get(key);
}

const pairsIn = (names) =>
  names.flatMap((a) => names.filter((b) => a < b).map((b) => `${a} ${b}`));

Deno.test("a term longer than the class allows places everyone, with no needless repeat", async () => {
  let rows = [["Name", "Art"], ...times(9, (k) => [`s${k}`, `${k * 37 % 50}`])];
  const met = new Set();
  let repeats = 0;
  for (let week = 1; week <= 10; week++) {
    rows[2][1] = week === 3 ? "" : "37";
    if (week === 8) rows.push(["new", "20"]);
    const fresh = papa.unparse(rows.map((cells) => cells.slice(0, 2)));
    const [book, files] = week === 5
      ? [fresh, [papa.unparse(rows)]]
      : [papa.unparse(rows), []];
    rows = rowsOf((await run(book, files, "--format=sheet")).out);
    const present = rows.slice(1).filter(([, mark]) => mark);
    assert(present.every((cells) => cells.at(-4)));
    const pairs = [...Map.groupBy(present, (cells) => cells.at(-4)).values()]
      .flatMap((group) => pairsIn(group.map(([name]) => name)));
    const again = pairs.filter((pair) => met.has(pair)).length;
    assertEquals(again, fewestRepeats(present.map(([name]) => name), met));
    assertEquals(
      rows.some((cells) => /met before/.test(cells.at(-1))),
      again > 0,
    );
    repeats += again;
    for (const pair of pairs) met.add(pair);
  }
  assert(repeats > 0);
});

Deno.test("a group's cells may differ in letter case or in zeros", async () => {
  for (const [one, other] of [["1", "1.0"], ["A", "a"]]) {
    const week = `Name,group\nada,${one}\nbo,${other}\n`;
    assert(OTHERS.includes((await run(CLASS, [week])).out));
  }
});

Deno.test("a line of JSON with other keys is refused", async () => {
  const week = '{"name":"cy"}\n{"a":"ada","b":"bo"}\n';
  const { code, out, err } = await run(CLASS, [week]);
  assertEquals([code, out], [1, ""]);
  assertStringIncludes(err, "line 2");
  assertStringIncludes(err, 'wanted the keys "first" and "second"');
});

Deno.test("line numbers alone are refused once rows have moved", async () => {
  const sheet = "ID,Art,partner\nS0,9,\nS1,1,3\nS2,2,2\nS3,30,5\nS4,31,4\n";
  await assertFails(run(sheet), 1, "as after rows have moved");
});

Deno.test("ranks in falling order are no partners", async () => {
  for (const ids of [["S1,", "S2,", "S3,", "S4,"], ["", "", "", ""]]) {
    const rows = ids.map((id, k) => `${id}${k},${5 - k}\n`).join("");
    const result = await run(`${ids[0] && "ID,"}Art,Rank\n${rows}`);
    assertEquals([result.code, counted(result)], [0, undefined]);
  }
});

Deno.test("a teacher's classes left of the partners are not their groups", async () => {
  const rows = times(8, (k) => `s${k},${k},${k < 4 ? 1 : 2},s${k ^ 1}\n`);
  const result = await run(`Name,Art,Group,Partner\n${rows.join("")}`);
  assertEquals(counted(result), "1 earlier week, 4 pairs");
});

Deno.test("with no groups, a namesake's own row shows whose partner they were", async () => {
  const sheet =
    "Name,Art,partner\nada,10,bo\nbo,11,ada\nada,50,dee\ndee,51,ada\n";
  const result = await run(sheet, [], "--format=csv");
  assertEquals(counted(result), "1 earlier week, 2 pairs");
  const gaps = rowsOf(result.out).slice(1).map((row) => Number(row[2]));
  assertEquals(gaps[0] + gaps[1], 80);
});

Deno.test("a sheet of other students is refused", async () => {
  const others = SHEET.replace(/ada|bo|cy|dee/g, "$& Li");
  await assertFails(run(CLASS, [others]), 1, "no group of these students");
});

Deno.test("a trio that is typed into a partner column counts", async () => {
  const sheet =
    "Name,Art,Week 1\nada,1,bo & cy\nbo,2,ada; cy\ncy,3,ada and bo\n" +
    "dee,4,Eli and Co\nEli and Co,5,dee\n";
  assertEquals(counted(await run(sheet)), "1 earlier week, 4 pairs");
});

Deno.test("IDs under partner need not name each other, and are no line numbers", async () => {
  const sheet =
    "ID,Art,partner\n7001,1,7002\n7002,2,\n7003,30,7004\n7004,31,\n";
  assertEquals(counted(await run(sheet)), "1 earlier week, 2 pairs");
});

Deno.test("a sheet never names partners by lines that it moves, where a column can name them", async () => {
  const book = `Year 7,\n${CLASS.replace("Name", "Kids")}`;
  await assertFails(run(book, [], "--format=sheet"), 1, "use --name Kids");
  const { out } = await run(book, [], "--format=sheet", "--name=Kids");
  assertStringIncludes(out, "\nada,10,1,bo,1,\n");
});
