/** The methods and their notes, through the entry script. */
import { assert, assertEquals } from "@std/assert";
import { linesOf } from "../support/files.ts";
import { assertFails, island } from "../support/process.ts";
import { times } from "../support/random.ts";

const BENT = "3\n0 1 4\n1 0 1\n4 1.02 0\n";

Deno.test("an estimate is Newick, with notes on its fit", async () => {
  assertEquals(await island(BENT, "--method", "NJ"), {
    code: 0,
    out: "(1:1.995,2:0,3:2.005);\n",
    err:
      "island: the matrix is not symmetric, by up to 0.02: used the mean of its two halves\n" +
      "island: set 1 negative length to 0\n" +
      "island: neighbour joining (nj): root-mean-square miss 0.812414, largest miss 0.995 between 1 and 2\n",
  });
  await assertFails(island(BENT), 1, "--method nj");
  await assertFails(
    island(BENT, "--method=bme", "--tolerance=0.9"),
    1,
    "misses by 0.995",
  );
});

Deno.test("nj passes a tolerance that is too tight for the one pass", async () => {
  const own = (i) => i * i * 37 % 101 * 0.00317;
  const cell = (i, j) =>
    i === j ? 0 : Math.abs(i - j) * 0.00013 + own(i) + own(j);
  const text = linesOf([
    [100],
    ...times(100, (i) => times(100, (j) => cell(i, j).toFixed(3))),
  ]);
  const exact = await island(text, "--tolerance", "0.01");
  assert(exact.code === 1 && !exact.err.includes("No tree fits"));
  assertEquals(
    (await island(text, "--method", "nj", "--tolerance", "0.0011")).code,
    0,
  );
});

Deno.test("a triangle with NA in its other half is not called an alignment", async () => {
  const { out } = await island("1 0 NA NA\n2 6 0 NA\n3 5 5 0\n");
  assertEquals(out, "(1:3,2:3,3:2);\n");
});
