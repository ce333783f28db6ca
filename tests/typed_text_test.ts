import { assertEquals } from "@std/assert";
import { joinList, splitList } from "../lib/typed_text.ts";

Deno.test("a list keeps every item, wherever the empty ones stand", () => {
  const words = ["", "a", "b, c", 'd"'];
  for (const first of words) {
    for (const second of words) {
      for (const third of words) {
        const items = [first, second, third];
        assertEquals(splitList(joinList(items)), items);
      }
    }
  }
});
