import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { Names } from "../lib/rivals/roster/names.ts";
import { Partition, RosterBuilder } from "../lib/rivals/roster/builder.ts";
import {
  countRivals,
  formatIsland,
  InputError,
  readIsland,
  readStudents,
  reconstructIsland,
} from "../mod.ts";
import { bytesOf, matrixOf } from "./support/files.ts";
import { gradebook } from "./support/gradebook.ts";
import { islandIn } from "./support/matrix_file.ts";
import { Random, times } from "./support/random.ts";
import { binaryTree } from "./support/trees.ts";

const refuses = (read, text, message) =>
  assertRejects(() => read(bytesOf(text)), InputError, message);

Deno.test("a count at its limit is believed, and one past it refused", async () => {
  await refuses(readIsland, "200000\n", "wanted 200000 rows");
  await refuses(readIsland, "200001\n", "limit of 200,000");
  await refuses(readIsland, `${"9".repeat(400)}\n`, "limit of 200,000");
  await refuses(readStudents, "20000000\n", "wanted 20000000 students");
  await refuses(readStudents, "20000001\n", "limit of 20,000,000");
  assertThrows(() => reconstructIsland(Array(200_000)), InputError, "in row 1");
  const many = Array(200_001);
  assertThrows(() => reconstructIsland(many), InputError, "limit of 200,000");
});

Deno.test("a table may be only so wide", async () => {
  await refuses(islandIn, `0${",1".repeat(200_000)}\n`, "limit of 200,000");
  await refuses(gradebook, `a${",".repeat(249_999)}\n`, "no column of numbers");
  await refuses(gradebook, `a${",b".repeat(250_000)}\n`, "limit of 250,000");
});

Deno.test("a name or label may have 256 bytes", async () => {
  const name = "é".repeat(128);
  const inputs = [
    [readStudents, `1\n${name} 1 2 3\n`],
    [gradebook, `name,Chinese,Math,English\n${name},1,2,3\n`],
    [readIsland, `3\n${name}\nb 3\nc 4 5\n`],
    [islandIn, `${name},b,c\n0,3,4\n3,0,5\n4,5,0\n`],
  ];
  for (const [read, text] of inputs) {
    assert(JSON.stringify(await read(bytesOf(text))).includes(name));
    await refuses(read, text.replace("é", "xé"), "257 bytes");
  }
});

Deno.test("numbers may have 15 digits", async () => {
  const [most, past] = ["9".repeat(15), `1${"0".repeat(15)}`];
  const matrix = (far) => `3\n0 1 ${far}\n1 0 ${far}\n${far} ${far} 0\n`;
  const { borders } = await readIsland(bytesOf(matrix(most)));
  assertEquals(borders[2].toll, 999_999_999_999_998.5);
  await refuses(readIsland, matrix(past), "limit of 1e15");
  await refuses(readIsland, matrix("1e999"), "limit of 1e15");
  const [{ scores }] = await readStudents(bytesOf(`1\na ${most} 0 0\n`));
  assertEquals(scores[0], Number(most));
  for (const mark of [past, "0.1234567890123456", "1e-999", "1e999"]) {
    await refuses(readStudents, `1\na ${mark} 0 0\n`, "limit of 15 digits");
  }
  await refuses(readStudents, `2\na ${most} 0 0\nb 0.1 0 0\n`, "line 3");
});

Deno.test("there may be 64 subjects, and 100 countries on a map", () => {
  const pair = (count) =>
    times(2, () => ({ name: "a", scores: Array(count).fill(1) }));
  assertEquals(countRivals(pair(64)), 1);
  assertThrows(() => countRivals(pair(65)), InputError, "limit of 64");
  const island = reconstructIsland(
    matrixOf(binaryTree(new Random(1), 101, "random")),
  );
  assertThrows(() => formatIsland(island, "svg"), InputError, "limit of 100");
});

// Filling these for real takes gigabytes, so they start at the edge.
Deno.test("a full roster takes no more", () => {
  for (const [subjects, size] of [[1, 20_000_000], [50, 2_000_000]]) {
    const roster = Object.assign(new RosterBuilder(subjects, "exact"), {
      size: size - 1,
    });
    const add = () => roster.add(Array(subjects).fill(1));
    add();
    assertThrows(add, InputError, "too many students");
  }
  const names = new Names();
  names.starts[0] = 2 ** 30 - 1;
  names.add("a");
  assertThrows(() => names.add("a"), InputError, "limit of 1 GiB");
  const classes = new Partition();
  for (let key = 0; key < 1_000_000; key++) classes.add(key);
  assertThrows(() => classes.add("x"), InputError, "limit of 1,000,000");
});

Deno.test("a line may have 32 MiB", async () => {
  const padded = (length) => `1\n${"a 1 2 3".padEnd(length)}\n`;
  assertEquals((await readStudents(bytesOf(padded(2 ** 25)))).length, 1);
  await refuses(
    readStudents,
    padded(2 ** 25 + 1),
    "line 2: found a line too long",
  );
});

Deno.test("an endless line or cell is refused after a bounded read", async () => {
  const cases = [
    [readIsland, "", "7", "limit of 32 MiB"],
    [readIsland, "3\n", "1 ", "limit of 32 MiB"],
    [readIsland, "3\na 0 3 4\n", " ", "limit of 32 MiB"],
    [readStudents, "3\n", "a", "limit of 32 MiB"],
    [islandIn, "a,b,c\n", "1,", "limit of 32 MiB"],
    [gradebook, 'name,a,b,c\n"', `${"x".repeat(1023)}\n`, "an unclosed quote"],
  ];
  for (const [read, head, piece, message] of cases) {
    const endless = function* () {
      yield* bytesOf(head);
      const [mebibyte] = bytesOf(piece.repeat(2 ** 20 / piece.length));
      for (let count = 0; count < 70; count++) yield mebibyte;
      throw new Error("it read on");
    };
    await assertRejects(() => read(endless()), InputError, message);
  }
});

Deno.test("a matrix that is held, or drawn to scale, has a lower limit", async () => {
  const estimate = (source) => readIsland(source, { method: "nj" });
  await refuses(estimate, "30000\n", "wanted 30000 rows");
  await refuses(estimate, "30001\n", "limit of 30,000");
  const nexus =
    "#nexus begin distances; dimensions ntax=30001; format interleave; matrix";
  await refuses(readIsland, nexus, "limit of 30,000");
  const pairs = times(15_001, (k) => `a${k},b${k},1\n`).join("");
  await refuses(islandIn, pairs, "limit of 30,000");
  const star = (seaside) => ({
    seaside,
    borders: times(seaside, (k) => ({ from: seaside + 1, to: k + 1, toll: 1 })),
  });
  assert(formatIsland(star(5000), "phylogram").includes(">5000</text>"));
  assertThrows(
    () => formatIsland(star(5001), "phylogram"),
    InputError,
    "limit of 5,000",
  );
});

Deno.test("marks may have 15 places, and a total may be 2^53 - 1", async () => {
  const count = (...scores) => countRivals([{ name: "a", scores }]);
  assertEquals(count(1e-15), 0);
  await refuses(readStudents, "1\na 1e-16 0 0\n", "15 digits");
  const tenths = Array(10).fill(900_719_925_474_099);
  assertEquals(count(...tenths, 1), 0);
  assertThrows(() => count(...tenths, 2), InputError, "to stay exact");
});
