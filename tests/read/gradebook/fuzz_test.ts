import { assert, assertEquals } from "@std/assert";
import { readStudents } from "../../../mod.ts";
import { contestStudents, linesOf } from "../../support/files.ts";
import { fuzz, recordsOf, toNumber } from "../../support/fuzz.ts";
import { gradebook } from "../../support/gradebook.ts";
import { times } from "../../support/random.ts";
import { workbook } from "../../support/workbook.ts";

const someStudents = (random) =>
  times(random.int(1, 5), (k) => ({
    name: random.pick(["ada", "李明", "bo"]) + k,
    scores: times(3, () => random.int(0, 300) / random.pick([1, 2])),
  }));

const someRows = (random) => [
  ["name", "a", "b", "c"],
  ...someStudents(random).map(({ name, scores }) => [name, ...scores]),
];
const read = (source) =>
  gradebook(source, "--name", "name", "--subjects", "a,b,c");

fuzz(
  "contest students",
  readStudents,
  (random) => contestStudents(someStudents(random)),
  (text, students) => {
    const [count, ...rows] = text.split("\n")
      .map((line) => line.match(/[^ \t]+/g)).filter(Boolean);
    assertEquals(Number(count.join(" ")), students.length);
    assertEquals(
      students,
      rows.map(([name, ...scores]) => ({
        name,
        scores: scores.map((score) => Math.abs(Number(score))),
      })),
    );
  },
);

fuzz(
  "gradebooks",
  read,
  (random) => linesOf(someRows(random), ","),
  (text, { students, notes }) => {
    const records = recordsOf(text);
    const folded = records.map((cells) =>
      cells.map((cell) => cell.replace(/\p{C}/gu, "").trim().toLowerCase())
    );
    // A header may have two rows, so a heading may stand just above its row.
    const headers = folded.map((cells, row) =>
      cells.map((cell, column) => cell || folded[row - 1]?.[column])
    );
    const top = headers.findIndex((cells) =>
      ["name", "a", "b", "c"].every((heading) => cells.includes(heading))
    );
    if (top < 0) return assertEquals(students, []);
    const header = headers[top];
    const expected = records.slice(top + 1).map((cells) => ({
      name: cells[header.indexOf("name")],
      scores: ["a", "b", "c"].map((subject) =>
        toNumber(cells[header.indexOf(subject)])
      ),
    })).filter(({ name, scores }) => name && !scores.includes(NaN));
    assertEquals(
      students.map(({ name }) => name),
      expected.map(({ name }) => name),
    );
    const [found, wanted] = [students, expected].map((list) =>
      list.flatMap(({ scores }) => scores)
    );
    const slack = notes.includes("rounded")
      ? 1e-12 * Math.max(...wanted.map(Math.abs))
      : 0;
    assert(found.every((mark, at) => Math.abs(mark - wanted[at]) <= slack));
  },
);

fuzz(
  "workbooks",
  read,
  (random) => workbook({ Marks: someRows(random) }),
  async (_, { students }, original) =>
    assertEquals(students, (await read([original])).students),
);
