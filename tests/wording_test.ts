import { assertEquals } from "@std/assert";
import { describe, listed, quote } from "../lib/wording.ts";

Deno.test("messages shorten only what is too long", () => {
  const fits = "x".repeat(60);
  assertEquals([quote(fits), quote(`${fits}y`)], [
    `"${fits}"`,
    `"${"x".repeat(20)}...${"x".repeat(39)}y"`,
  ]);
  assertEquals(listed([1, 2], 2), "1 and 2");
  assertEquals(listed([1, 2, 3], 2), "1, 2 and 1 more");
});

Deno.test("a caller's value is described without being run", () => {
  assertEquals(
    [null, 1, [], Object.create(null)].map(describe),
    ["null", "1", "an array", "a value of type object"],
  );
});
