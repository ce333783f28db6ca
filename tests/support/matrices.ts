/** A small matrix, and the two things that a reader may do with it. */
import { assertEquals, assertRejects } from "@std/assert";
import { InputError } from "../../mod.ts";
import { distancesIn } from "./files.ts";

export const WHOLE = [[0, 3, 7, 8], [3, 0, 8, 9], [7, 8, 0, 5], [8, 9, 5, 0]];
export const HALVED = WHOLE.map((row) => row.map((cell) => cell / 2));
export const NAMES = ["elm", "oak", "yew", "ash"];

export async function assertReads(reading, matrix, labels) {
  const island = await reading;
  assertEquals([distancesIn(island), island.labels], [matrix, labels]);
}

export async function assertRefuses(read, cases) {
  for (const [text, message] of cases) {
    await assertRejects(() => read(text), InputError, message);
  }
}
