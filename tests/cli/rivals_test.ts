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
  const titled = "2026\nname,a,b,c\nada,1,2,3\nbo,1,2,3\n";
  await assertFails(rivals(titled), 1, "line 2");
  assertEquals(await printed(rivals(titled, "--input", "table")), "ada bo\n");
  await assertFails(rivals("a,b\n", "--input", "contest"), 1, "the number of");
});
