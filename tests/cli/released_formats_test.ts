/** The results and sheets that earlier releases wrote still open whole. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import papa from "papaparse";
import { counted, notesOnHistory, rowsOf, run } from "../support/term.ts";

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

Deno.test("released results with line numbers are history for students who now go by IDs", async () => {
  const files = [
    "2 3\n4 5\n",
    "first,second,Art,total\n2,3,1,1\n4,5,1,1\n",
    "ID,Art,group,partner,gap,note\nS1,1,1,3,1,\nS2,2,1,2,1,\nS3,30,2,5,1,\nS4,31,2,4,1,\n",
  ];
  await Promise.all(["S", ""].flatMap((prefix) =>
    files.map(async (file) => {
      const [book, week] = ["ID,Art\nS1,1\nS2,2\nS3,30\nS4,31\n", file].map((
        text,
      ) => text.replaceAll("S", prefix));
      const result = await run(book, [week]);
      assertEquals(counted(result), "1 earlier week, 2 pairs");
      assert(/^S?1 S?[34]\nS?2 S?[34]\n$/.test(result.out), result.out);
    })
  ));
});

/** What version 1.0.0 wrote in its second week, with each heading twice. */
const RELEASED_TERM =
  `\ufeffName,Art,group,partner,gap,note,group,partner,gap,note
"'=Zoé",10,1,"""Li, Bo"", cy",2,trio,1,al x,41,
"Li, Bo",11,1,"'=Zoé, cy",1,trio,2,fay,79,
cy,12,1,"'=Zoé, ""Li, Bo""",2,trio,3,dee,38,
dee,50,2,al x,1,,3,cy,38,
al x,51,2,dee,1,,1,"'=Zoé",41,
fay,90,,,,left out: no mark for Art,2,"Li, Bo",79,
`;

Deno.test("a released sheet of several weeks opens whole, and gets numbered headings", async () => {
  const fresh = papa.unparse(
    rowsOf(RELEASED_TERM).map((cells) => cells.slice(0, 2)),
  );
  const [own, beside] = await Promise.all([
    run(RELEASED_TERM, [], "--format=sheet"),
    run(fresh, [RELEASED_TERM]),
  ]);
  assertEquals(counted(own), "2 earlier weeks, 7 pairs");
  assertEquals(counted(beside), counted(own));
  const [header, ...rows] = rowsOf(own.out);
  assertEquals(header.filter((heading) => heading.startsWith("group")), [
    "group",
    "group 2",
    "group 3",
  ]);
  assertEquals(
    rows.map((cells) => cells.slice(0, -4)),
    rowsOf(RELEASED_TERM).slice(1),
  );
});

Deno.test("released line numbers count with their groups deleted or their headings renamed", async () => {
  const weeks = [
    ["partner,gap", "3,1", "2,1", "5,1", "4,1"],
    ["Week 1,Buddy", "1,3", "1,2", "2,5", "2,4"],
    ["Group,Gap", "1,1", "1,1", "2,1", "2,1"],
    // A title that the sheet has dropped put these out by one.
    ["Oct 3 group,Oct 3 partner", "1,4", "1,3", "2,6", "2,5"],
  ];
  const books = [
    ["ID,Art", "S1,1", "S2,2", "S3,30", "S4,31"],
    ["ID,Art", "1,1", "2,2", "3,30", "4,31"],
    ["Art,Maths", "1,0", "2,0", "30,0", "31,0"],
  ];
  for (const book of books) {
    await Promise.all(weeks.map(async (week, at) => {
      const sheet = book.map((row, k) => `${row},${week[k]}\n`).join("");
      const results = [await run(sheet)];
      if (at < 3) results.push(await run(book.join("\n"), [sheet]));
      for (const result of results) {
        assertEquals(counted(result), "1 earlier week, 2 pairs", sheet);
        assert(!/^(S?1 S?2|2 3\n4 5)/.test(result.out), sheet + result.out);
      }
    }));
  }
});
