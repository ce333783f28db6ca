/** The check that the other tests run on every suggested flag can fail. */
import { assertEquals, assertRejects } from "@std/assert";
import { assertAdviceWorks, suggestionsIn } from "./support/advice.ts";

Deno.test("suggestions are told from flags that a sentence only names", async () => {
  const message = `--avoid "a": --sheet chooses, and --optimal leaves few.
Use --name "#1" --subjects 'a'\\''s', or --absent=-1,AB. Under --margin 5, --count`;
  const found = await suggestionsIn("rivals.ts", message, ["--margin=5"]);
  assertEquals(found.map(({ text }) => text.trim()), [
    `--name "#1" --subjects 'a'\\''s'`,
    "--absent=-1,AB",
  ]);
});

Deno.test("advice fails if it is refused, blamed, given again or replaced", async () => {
  const first = { code: 1, err: "rivals: use --subjects Test" };
  const check = (code, err) =>
    assertAdviceWorks("rivals.ts", [], first, () => ({ code, err }));
  await check(0, "");
  await check(1, "rivals: line 9: found an unclosed quote");
  await assertRejects(
    () => check(2, "rivals: --subjects needs a value"),
    Error,
    "pasting",
  );
  await assertRejects(
    () => check(1, 'rivals: two columns headed "Test"'),
    Error,
    "pasting",
  );
  await assertRejects(
    () => check(1, "rivals: now try --subjects Art"),
    Error,
    "pasting",
  );
  await assertRejects(() => check(0, first.err), Error, "pasting");
});
