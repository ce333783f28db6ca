/** Each `$` line in the docs prints what stands under it. */
import { assert, assertEquals } from "@std/assert";
import { ROOT, shell } from "./support/process.ts";

const INSTALLED = `exec 2>&1
island() { deno run -R island.ts "$@"; }
rivals() { deno run -R rivals.ts "$@"; }
`;

Deno.test("the examples in the docs work as typed", async () => {
  const pages = [...Deno.readDirSync(`${ROOT}docs`)]
    .map(({ name }) => `docs/${name}`).filter((page) => page.endsWith(".md"));
  const examples = ["README.md", ...pages].flatMap((page) => [
    ...Deno.readTextFileSync(ROOT + page).matchAll(
      /^\$ (.*)\n([^]*?)^(?=\$ |```)/gm,
    ),
  ]);
  assert(examples.length > 10);
  for (const [, line, output] of examples) {
    assertEquals([line, (await shell(INSTALLED + line)).out], [line, output]);
  }
});
