import { assertEquals, assertThrows } from "@std/assert";
import { InputError, reconstructIsland } from "../../mod.ts";
import { Random, times } from "../support/random.ts";

function shortened(labels, options) {
  const matrix = labels.map((_, a) => labels.map((_, b) => Math.abs(a - b)));
  const given = { method: "nj", labels, shortLabels: true, ...options };
  return reconstructIsland(matrix, given).labels;
}

Deno.test("short labels drop folders and endings, but for those that tell two apart", () => {
  const cases = [
    ["/data/GCF_000005845.2.fna.gz", "GCF_000005845.2"],
    ["C:\\runs\\7\\K12.FASTA", "K12"],
    ["reads/s1.fq.zst", "s1"],
    ["v1.2", "v1.2"],
    ["out/bin3/", "bin3"],
    ["/x/A/contigs.fa", "A/contigs"],
    ["/x/B/contigs.fa", "B/contigs"],
    ["/x/twin.fa", "twin.fa"],
    ["/x/twin.gbk", "twin.gbk"],
    ["/", "/"],
    ["x/.fa", "x/"],
  ];
  assertEquals(
    shortened(cases.map(([label]) => label)),
    cases.map(([, short]) => short),
  );
});

Deno.test("short labels are distinct, name their samples, and outlast the others' exclusion", () => {
  const random = new Random(1);
  const someLabel = () =>
    times(random.int(1, 3), () => random.pick(["a", "b", "a.fa"]))
      .join(random.pick(["/", "\\"])) + random.pick(["", ".fa", ".gz", "/"]);
  for (let round = 0; round < 300; round++) {
    const labels = [...new Set([...times(8, someLabel), "c"])];
    const short = shortened(labels);
    assertEquals(new Set(short).size, labels.length);
    const gone = random.int(0, labels.length - 1);
    const exclude = random.pick([short, labels])[gone];
    assertEquals(shortened(labels, { exclude }), short.toSpliced(gone, 1));
  }
});

Deno.test("a name that could be either of two samples is refused", () => {
  assertThrows(
    () => shortened(["a/x.fa", "b/x.fa", "a/long.fa"], { outgroup: "x" }),
    InputError,
    'no sample that is kept is named "x"; the nearest is "a/x"',
  );
});

Deno.test("an excluded outgroup is not said to be missing from the file", () => {
  assertThrows(
    () => shortened(["a", "b", "c", "d"], { exclude: "a", outgroup: "a" }),
    InputError,
    'no sample that is kept is named "a"',
  );
});

Deno.test("plain labels differ in more than letter case", () => {
  assertEquals(
    shortened(["a b", "a-b", "A-B", "A_B", "a-B_2"], { plainLabels: true }),
    ["a_b_2", "a-b", "A-B_3", "A_B", "a-B_2"],
  );
});
