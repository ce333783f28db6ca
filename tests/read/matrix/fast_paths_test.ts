/**
 * Past a table's first 64 KiB, lines are read from their bytes. Whatever damage
 * they have, the result must be that of the plain path, or both must refuse.
 */
import { assert, assertEquals } from "@std/assert";
import { islandJob } from "../../../lib/api/reconstruct.ts";
import { readSaved } from "../../../lib/cli/reading.ts";
import { checkedForm, TABLE_FORMATS } from "../../../lib/read/matrix/form.ts";
import { matrixReader } from "../../../lib/read/matrix/table.ts";
import {
  bytesOf,
  LAYOUTS,
  linesOf,
  matrixOf,
  outcome,
} from "../../support/files.ts";
import { islandIn } from "../../support/matrix_file.ts";
import { damaged } from "../../support/fuzz.ts";
import { EVERY_LAYOUT, tableOf } from "../../support/layouts.ts";
import { Random, times } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

const ROUNDS = Number(Deno.env.get("FUZZ_ROUNDS") ?? 1200);
const HEAD_ROWS = 9;
/** Blanks after the first row fill the head, so that a small table has a rest. */
const PADDING = " ".repeat(2 ** 16);

/** Cuts a row short, lengthens it, or empties a cell. */
function slipped(random, cells) {
  const at = random.int(0, cells.length - 1);
  return random.pick([
    cells.slice(0, -1),
    [...cells, random.pick([7, "-", ""])],
    cells.toSpliced(at, 1),
    cells.toSpliced(
      at,
      1,
      random.pick(["", "-", "NA", '""', "1.5.", "12345678.5", "1x"]),
    ),
  ]);
}

/** As the program reads a table, but with the reader's fast path taken away. */
function plainIslandIn(source, options) {
  const job = islandJob(options);
  const choice = checkedForm(options, TABLE_FORMATS);
  return readSaved(source, job.note, {
    kind: "matrix",
    table: (table) =>
      Object.assign(matrixReader(table, choice, job), { readLine: undefined }),
  }, options);
}

function agree(name, make) {
  Deno.test(`the fast path agrees with the plain one: ${name}`, async () => {
    let accepted = 0;
    for (let seed = 0; seed < ROUNDS; seed++) {
      const random = new Random(seed);
      const unit = random.pick([1, 0.25, 1000.125]);
      const matrix = matrixOf(
        binaryTree(random, 13, "random", () => unit * random.int(1, 30)),
      );
      const [table, options] = make(random, matrix, times(13, (k) => `t${k}`));
      const rows = seed % 3
        ? table
        : table.map((cells) => cells.map((cell) => `"${cell}"`));
      const separator = random.pick(",;\t");
      const at = random.int(HEAD_ROWS, rows.length - 1);
      if (seed % 2 && rows[at].length > 0) rows[at] = slipped(random, rows[at]);
      const head = linesOf(rows.slice(0, HEAD_ROWS), separator).replace(
        "\n",
        `${PADDING}\n`,
      );
      const text = linesOf(rows.slice(HEAD_ROWS), separator);
      const rest = seed % 2 ? bytesOf(text)[0] : damaged(random, text);
      const read = async (isFast) => {
        const source = [...bytesOf(head), rest];
        const result = await outcome(
          (isFast ? islandIn : plainIslandIn)(source, {
            ...options,
            method: "nj",
            separator,
          }),
        );
        return result instanceof Error ? "refused" : result;
      };
      const [fast, plain] = [await read(true), await read(false)];
      assertEquals(
        fast,
        plain,
        `seed ${seed}: ${new TextDecoder().decode(rest)}`,
      );
      accepted += fast !== "refused";
    }
    assert(
      accepted > ROUNDS / 50 && accepted < ROUNDS * 0.9,
      `${accepted} were accepted`,
    );
  });
}

agree("squares and triangles", (random, matrix, names) => {
  const layout = random.pick(EVERY_LAYOUT);
  return [tableOf(matrix, layout, names, random.pick([undefined, "", "-"])), {
    layout,
  }];
});

agree("pairs", (random, matrix, names) => {
  const cut = random.pick(Object.values(LAYOUTS));
  const rows = matrix.flatMap((row, i) =>
    cut(row.map((cell, j) => [names[i], names[j], cell]), i)
  );
  return [random.shuffled(rows), { input: "pairs" }];
});

Deno.test("a quoted separator stays in its cell, in the fast path too", async () => {
  const names = times(320, (k) => `s${k}`);
  const rows = names.map((name, a) =>
    [name, ...names.map((_, b) => a === b ? 0 : 2)].map((cell) => `"${cell}"`)
      .join()
  );
  rows[310] = rows[310].replace('"2","2"', '"2,2"');
  const result = await outcome(
    islandIn(bytesOf(`,${names}\n${rows.join("\n")}\n`), { method: "nj" }),
  );
  assertEquals(result.line, 312);
});

Deno.test("a row of empty cells is no row, in the fast path too", async () => {
  const rows = times(13, (a) => times(13, (b) => a === b ? 0 : 2));
  const head = linesOf(rows.slice(0, HEAD_ROWS), ",").replace(
    "\n",
    `${PADDING}\n`,
  );
  const rest = linesOf([times(13, () => ""), ...rows.slice(HEAD_ROWS)], ",");
  const island = await islandIn([...bytesOf(head), ...bytesOf(rest)]);
  assertEquals(island.seaside, 13);
});
