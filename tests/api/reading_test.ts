/** The library reads what the programs read. */
import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import {
  findRivals,
  formatIsland,
  InputError,
  islandFromRows,
  readIsland,
  readStudents,
  reconstructIsland,
  studentsFromRows,
} from "../../mod.ts";
import { example, island, printed } from "../support/process.ts";

const rowsIn = (name) =>
  example(name).split("\n").map((line) => line.split(","));

Deno.test("the manual's own tables are read from their rows", async () => {
  assertEquals(
    formatIsland(islandFromRows(rowsIn("trees.csv")), "newick"),
    await printed(island(example("trees.csv"))),
  );
  const notes = [];
  const students = studentsFromRows(rowsIn("gradebook.csv"), {
    subjects: ["art", "maths"],
    onNote: (note) => notes.push(note),
  });
  const pairs = findRivals(students, { within: (one) => one.columns.Class });
  assertEquals(
    [...pairs].map((pair) => pair.map(({ name }) => name)),
    [["ada", "bo"], ["cy", "eli"]],
  );
  assertEquals(notes.some((note) => note.includes("on line 6")), true);
});

Deno.test("a source may be a string, a Blob or a Response", async () => {
  const forms = [String, (text) => new Blob([text]), (t) => new Response(t)];
  for (const form of forms) {
    assertEquals((await readIsland(form("3\na\nb 3\nc 4 5"))).seaside, 3);
    assertEquals(await readStudents(form("1\nada 1 2 3")), [
      { name: "ada", scores: [1, 2, 3] },
    ]);
  }
  const lost = new Response("Not found", { status: 404 });
  await assertRejects(() => readIsland(lost), InputError, "status 404");
});

Deno.test("an unknown option is refused by name", async () => {
  const options = { metod: "nj" };
  const calls = [
    reconstructIsland,
    islandFromRows,
    studentsFromRows,
    findRivals,
  ];
  for (const call of calls) {
    assertThrows(() => call([], options), InputError, '"metod"');
  }
  for (const read of [readIsland, readStudents]) {
    await assertRejects(() => read("", options), InputError, '"metod"');
  }
});

Deno.test("a number in a row keeps its decimal point, however the text beside it is written", () => {
  const rows = [["Name", "Art", "Fee"], ["ada", 7.125, "1.000,00"]];
  const [ada] = studentsFromRows(rows, { subjects: ["Art"] });
  assertEquals(ada.scores, [7.125]);
});
