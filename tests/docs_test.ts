/** Each `$` line in the docs prints what stands under it. */
import { assert, assertEquals } from "@std/assert";
import { inFolder, ROOT, shell } from "./support/process.ts";

const INSTALLED = `exec 2>&1
island() { deno run -RW "${ROOT}island.ts" "$@"; }
rivals() { deno run -RW "${ROOT}rivals.ts" "$@"; }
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
  // Some examples write files, which later ones read.
  await inFolder(async (cwd) => {
    await Deno.symlink(`${ROOT}docs`, `${cwd}/docs`);
    for (const [, line, output] of examples) {
      const { out } = await shell(INSTALLED + line, { cwd });
      assertEquals([line, out], [line, output]);
    }
  });
});
