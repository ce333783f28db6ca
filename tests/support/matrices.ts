/** A small matrix, ways to hand one to a reader, and what it may do with it. */
import { assertEquals, assertRejects } from "@std/assert";
import { InputError, readIsland } from "../../mod.ts";
import { bytesOf, distancesIn, phylip } from "./files.ts";

export const WHOLE = [[0, 3, 7, 8], [3, 0, 8, 9], [7, 8, 0, 5], [8, 9, 5, 0]];
export const HALVED = WHOLE.map((row) => row.map((cell) => cell / 2));
export const NAMES = ["elm", "oak", "yew", "ash"];

export const labelled = (rows, names = NAMES) =>
  rows.map((row, i) => [names[i], ...row]);

export const readAsPhylip = (matrix, layout, options) =>
  readIsland(bytesOf(phylip(matrix, layout)), options);

export async function assertReads(reading, matrix, labels) {
  const island = await reading;
  assertEquals([distancesIn(island), island.labels], [matrix, labels]);
}

export async function assertRefuses(read, cases) {
  for (const [text, message] of cases) {
    await assertRejects(() => read(text), InputError, message);
  }
}
