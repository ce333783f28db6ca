/** Clusters from a list of pairs need no matrix, and are those that the matrix gives. */
import { assert, assertEquals } from "@std/assert";
import { islandJob } from "../../lib/api/reconstruct.ts";
import { reconstructIsland } from "../../mod.ts";
import { linesOf, outcome } from "../support/files.ts";
import { readFor } from "../support/matrix_file.ts";
import { Random, times } from "../support/random.ts";

/** The table or the refusal, and the notes. With `isSpread`, the job takes only a whole matrix. */
async function clustered(text, given, isSpread = false) {
  const notes = [];
  const onNote = (note) => notes.push(note);
  const job = islandJob({ ...given, onNote });
  const taken = isSpread ? { ...job, fromPairs: undefined } : job;
  const table = await outcome(readFor(taken, text, { input: "pairs" }));
  return table instanceof Error ? table.message : { ...table, notes };
}

Deno.test("a list gives the same clusters, notes and refusals as its matrix", async () => {
  let refused = 0;
  const rounds = 1500;
  for (let seed = 0; seed < rounds; seed++) {
    const random = new Random(seed);
    const size = random.int(2, 12);
    const share = random.pick([0.1, 0.5, 0.9, 1]);
    const similarity = random.pick([undefined, undefined, 100]);
    const odd = () => random.pick([-1, -0.5, -3, "NA", 0, 101, 60]);
    const value = (distance) =>
      random.next() < 0.02
        ? odd()
        : similarity
        ? similarity - distance
        : distance;
    const rows = [["s0", "s1", value(3)]];
    for (let a = 0; a < size; a++) {
      if (random.next() < 0.2) rows.push([`s${a}`, `s${a}`, value(0)]);
      for (let b = 0; a > 1 && b < a; b++) {
        if (random.next() >= share) continue;
        rows.push([`s${a}`, `s${b}`, value(random.int(1, 20) / 2)]);
        if (random.next() < 0.01) rows.push([`s${b}`, `s${a}`, value(2)]);
      }
    }
    const text = linesOf([["x", "y", "d"], ...random.shuffled(rows)], "\t");
    const options = {
      similarity,
      clusters: random.pick([2, [1, 4], 9]),
      missing: random.pick([undefined, "drop", 99, 10, 10]),
      exclude: random.pick([[], [], "s1"]),
      absent: random.pick([[], "0"]),
      halves: random.pick([undefined, "mean"]),
    };
    const sparse = await clustered(text, options);
    assertEquals([seed, sparse], [seed, await clustered(text, options, true)]);
    if (typeof sparse === "string") refused++;
  }
  assert(
    refused > rounds / 10 && refused < rounds / 2,
    `${refused} were refused`,
  );
});

Deno.test("a mean of two directions is a distance, even if it equals a code", async () => {
  const text = "x,y,d\na,b,9\na,c,4\nc,a,6\nb,c,9\n";
  const options = { clusters: 6, halves: "mean", absent: "5" };
  for (const isSpread of [false, true]) {
    const { clusters } = await clustered(text, options, isSpread);
    assertEquals(clusters, [1, 2, 1]);
  }
});

Deno.test("dropping agrees with counting the missing cells afresh at each step", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = new Random(seed);
    const size = random.int(2, 14);
    const isKnown = times(size, () => times(size, () => random.next() < 0.7));
    const matrix = times(
      size,
      (a) =>
        times(
          size,
          (b) =>
            a === b ? 0 : isKnown[Math.min(a, b)][Math.max(a, b)] ? 1 : NaN,
        ),
    );
    let left = times(size, (k) => k);
    for (;;) {
      const lacking = left.map((a) =>
        left.filter((b) => Number.isNaN(matrix[a][b])).length
      );
      if (Math.max(...lacking) === 0) break;
      left = left.toSpliced(lacking.lastIndexOf(Math.max(...lacking)), 1);
    }
    const labels = times(size, String);
    for (const halves of [undefined, "lower", "upper"]) {
      const island = reconstructIsland(matrix, {
        labels,
        halves,
        method: "nj",
        missing: "drop",
      });
      assertEquals(island.labels, left.map(String));
    }
  }
});

Deno.test("a list may name 200,000 samples, and no more", async () => {
  const text = times(100_000, (k) => `a${k},b${k},1\n`).join("");
  const { clusters } = await clustered(text, {
    clusters: 4,
    missing: 99,
  });
  assertEquals([clusters.length, clusters.at(-1)], [200_000, 100_000]);
  const message = await clustered(`${text}a0,c,1\n`, {
    clusters: 4,
    missing: 99,
  });
  assert(
    message.includes("line 100001") && message.includes("limit of 200,000"),
    message,
  );
});

Deno.test("a filled cell links nothing, in a square of any size", async () => {
  for (const size of [3, 2001]) {
    const rows = times(size, (a) => times(size, (b) => a === b ? 0 : 9));
    rows[0][1] = rows[1][2] = rows[2][1] = "NA";
    rows[0][2] = rows[2][0] = 1;
    const job = islandJob({ clusters: 2, missing: 99 });
    const { clusters } = await readFor(job, `${size}\n${linesOf(rows)}`);
    assertEquals(clusters.slice(0, 3), [1, 2, 1]);
  }
});
