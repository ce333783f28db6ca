/** The rule's flags and the writers, through the entry script. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { contestStudents } from "../support/files.ts";
import { assertFails, example, printed, rivals } from "../support/process.ts";
import { times } from "../support/random.ts";

Deno.test("rivals applies the user's rule to a gradebook", async () => {
  const run = (...flags) =>
    rivals(example("gradebook.csv"), "--subjects", "art,maths", ...flags);
  const cases = [
    [run(), "ada bo\nada cy\nbo cy\ncy eli\n"],
    [run("--within", "class"), "ada bo\ncy eli\n"],
    [run("--for", "cy"), "ada cy\nbo cy\ncy eli\n"],
    [run("--for", "cy", "--within", "class", "--count"), "1\n"],
    [run("--margin", "1.3,5.5"), "ada cy\nada eli\n"],
    [run("--total-margin", "2"), "bo cy\ncy eli\n"],
    [run("--margin", "99", "--total-margin", "none", "--count"), "6\n"],
  ];
  for (const [result, out] of cases) {
    assertEquals(await printed(result), out);
    assertStringIncludes((await result).err, "absent mark, on line 6");
  }
  await assertFails(run("--for", "dee"), 1, 'no student named "dee"');
});

Deno.test("names stay text in every format of rivals", async () => {
  const table = 'name,=x\n"=1+1",1.25\n"Bo ""B"", Jr",3\n';
  const run = (input, ...flags) =>
    printed(rivals(input, "--subjects", "=x", ...flags));
  assertEquals(await run(table), '=1+1\tBo "B", Jr\n');
  assertEquals(await run('name,=x\n"a\nb",1\nc,1\n'), "a b\tc\n");
  assertEquals(
    await run(table, "--format", "csv"),
    `first,second,"'=x",total\n"'=1+1","Bo ""B"", Jr",1.75,1.75\n`,
  );
  assertEquals(
    await run(table, "--format", "csv", "--margin", "0"),
    `first,second,"'=x",total\n`,
  );
  assertEquals(
    JSON.parse(
      await printed(rivals("2\nbo 1 2 3\nada 3 2.5 0\n", "--format", "jsonl")),
    ),
    {
      first: "ada",
      second: "bo",
      differences: { Chinese: 2, Math: 0.5, English: 3 },
      total: 0.5,
    },
  );
});

Deno.test("long output is whole, whatever the names' lengths", async () => {
  const names = times(
    300,
    (k) =>
      `${100 + k}`.padEnd(3 + k % 9 + 240 * +(k % 50 === 0), "é").slice(0, 120),
  );
  const input = contestStudents(
    names.map((name) => ({ name, scores: [1, 2, 3] })),
  );
  const pairs = names.flatMap((a, at) =>
    names.slice(at + 1).map((b) => [a, b])
  );
  assert(
    await printed(rivals(input)) ===
      pairs.map(([a, b]) => `${a} ${b}\n`).join(""),
  );
  const csv = await printed(rivals(input, "--format", "csv"));
  assert(
    csv.endsWith(pairs.map(([a, b]) => `\n${a},${b},0,0,0,0`).join("") + "\n"),
  );
});

Deno.test("--input tells rivals a format that the content hides", async () => {
  const titled = "2026\nname,Chinese,Math,English\nada,1,2,3\nbo,1,2,3\n";
  await assertFails(rivals(titled), 1, "line 2");
  assertEquals(await printed(rivals(titled, "--input", "table")), "ada bo\n");
  await assertFails(rivals("a,b\n", "--input", "contest"), 1, "the number of");
});

Deno.test("partners, those left and the nearest come in every format", async () => {
  const book =
    "name,room,year,a\nada,x,1,70\nbo,y,1,73\ncy,y,1,74\ndee,x,2,71\n=e,x,1,99\n";
  const run = (flags) => rivals(book, "--subjects", "a", ...flags.split(" "));
  const cases = [
    ["--match", "ada dee\nbo cy\n", 'left 1 student unmatched: "=e"'],
    ["--match --across room", "ada cy\nbo dee\n"],
    ["--match --within room,year", "bo cy\n"],
    ["--match --for cy --format csv", "first,second,a,total\nbo,cy,1,1\n"],
    ["--match --count", "2\n"],
    ["--unmatched --within year", "=e\nada\ndee\n"],
    ["--unmatched --within year --margin none --total-margin none", "dee\n"],
    ["--match --unmatched --format csv", `name\n"'=e"\n`],
    ["--unmatched --format jsonl", '{"name":"=e"}\n'],
    ["--unmatched --count", "1\n"],
    ["--nearest 1", "ada dee\nbo cy\ncy bo\ndee ada\n"],
    ["--nearest 2 --for cy", "cy bo\ncy dee\n"],
    ["--nearest 9 --across room --count", "8\n"],
    ["--across room --count", "4\n"],
    ["--margin 50 --count", "10\n"],
    ["--margin 50 --margin=1", "ada dee\nbo cy\n", "--margin is repeated"],
  ].map(([flags, ...rest]) => [run(flags), flags, ...rest]);
  for (const [result, flags, out, note = ""] of cases) {
    assertEquals([flags, await printed(result)], [flags, out]);
    assertStringIncludes((await result).err, note);
  }
});

Deno.test("no name runs in a terminal or a spreadsheet", async () => {
  const names = ["a\x1b[2J\x9b", "b;=1", "＝1", "＠x"];
  const book = `name,a\n${
    names.map((name, k) => `"${name}",${20 * k}\n`).join("")
  }`;
  const run = (...flags) => printed(rivals(book, "--subjects", "a", ...flags));
  assertEquals(
    await run("--unmatched", "--format", "csv"),
    `name\na\\u001b[2J\\u009b\nb;'=1\n"'＝1"\n"'＠x"\n`,
  );
  assertEquals(
    await run("--margin=20", "--total-margin=20", "--for", names[0]),
    "a\\u001b[2J\\u009b b;=1\n",
  );
});
