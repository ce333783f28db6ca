/** What only the entry scripts do: flags, files, streams and exit codes. */
import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import config from "../../deno.json" with { type: "json" };
import { contestMatrix, matrixOf, utf16 } from "../support/files.ts";
import {
  assertFails,
  deno,
  inFolder,
  island,
  printed,
  rivals,
  shell,
} from "../support/process.ts";
import { Random } from "../support/random.ts";
import { binaryTree } from "../support/trees.ts";

const TRIPLE = "3\n0 3 4\n3 0 5\n4 5 0\n";
const PAIR = "2\nbo 1 2 3\nada 3 2.5 0\n";
const ANSWERS = [
  ["island", TRIPLE, "4 1\n4 2\n4 3\n1 1 2 2 3 3\n"],
  ["rivals", PAIR, "ada bo\n"],
];
Deno.test("input comes from standard input, -, or a file", () =>
  inFolder(async (folder) => {
    for (const [name, input, out] of ANSWERS) {
      const [script, file] = [`${name}.ts`, `${folder}/007`];
      Deno.writeTextFileSync(file, input);
      const success = { code: 0, out, err: "" };
      assertEquals(await deno(["run", script], { input }), success);
      assertEquals(await deno(["run", script, "-"], { input }), success);
      assertEquals(
        await deno(["run", script, "/dev/stdin"], { input }),
        success,
      );
      assertEquals(await deno(["run", "-R", script, file]), success);
      assertEquals(await deno(["run", "-R", script, "--", file]), success);
      await assertFails(deno(["run", script, file]), 1, "--allow-read");
      await assertFails(deno(["run", "-R", script, `${file}x`]), 1, "No such");
      await assertFails(deno(["run", "-R", script, folder]), 1, "directory");
      await assertFails(deno(["run", script]), 1, "empty input");
    }
  }));

Deno.test("--help has an example that works, and --version the version", async () => {
  for (const [name, run] of Object.entries({ island, rivals })) {
    const [, line, answer] = (await printed(run("", "-h"))).match(
      /\$ (.*)\n +(.*\n)/,
    );
    const example = line.replace(`| ${name}`, `| deno run ${name}.ts`);
    assertEquals(await printed(shell(example)), answer);
    assertEquals(
      await printed(run("", "--version")),
      `${name} ${config.version}\n`,
    );
  }
});

Deno.test("a wrong call exits 2", async () => {
  const calls = [
    [island(TRIPLE, "--colour"), 'unknown flag "--colour"'],
    [island(TRIPLE, "--format"), "--format needs a value"],
    [island(TRIPLE, "--format", "png"), "one of text, newick"],
    [island(TRIPLE, "--tolerance", "0,5"), "one number"],
    [island(TRIPLE, "--encoding", "runes"), '--encoding: found "runes"'],
    [island(TRIPLE, "a", "b"), "wanted one file"],
    [rivals(PAIR, "--count=no"), "--count takes no value"],
    [rivals(PAIR, "--count.x=1"), "unknown flag"],
    [rivals(PAIR, "--margin=-5"), "not negative"],
    [rivals(PAIR, "--margin", "1,2"), "one for each of 3 subjects"],
    [rivals(PAIR, "--within", "class"), "need a table"],
    [island(TRIPLE, "--_"), 'unknown flag "--_"'],
    [island(TRIPLE, "-_", "x"), 'unknown flag "-_"'],
    [island(TRIPLE, "--method", "wpgma"), "one of exact, nj, bme"],
    [
      island(TRIPLE, "--strict", "--tolerance", "0"),
      "cannot go with --tolerance",
    ],
    [island(TRIPLE, "--strict", "--method", "nj"), "exact under --strict"],
    [island(TRIPLE, "--strict", "--input", "table"), "contest under --strict"],
    [rivals(PAIR, "--margin", "-5"), "not negative"],
    [rivals(PAIR, "--nearest", "0"), "from 1 up"],
    [rivals(PAIR, "--nearest", "1.5"), "from 1 up"],
    [rivals(PAIR, "--nearest", "1", "--match"), "cannot go with --match"],
    [rivals("a,b\nx,1\n", "--within", "a", "--across", "A"), "the same column"],
  ];
  for (const [run, message] of calls) await assertFails(run, 2, message);
});

Deno.test("island tells the format from the content, or is told", async () => {
  const newick = "(a:1,b:2,c:3);\n";
  const text = ANSWERS[0][2];
  assertEquals(await printed(island("3\na\nb 3\nc 4 5\n")), newick);
  assertEquals(await printed(island("a,b,c\n0,3,4\n3,0,5\n4,5,0\n")), newick);
  assertEquals(await printed(island(TRIPLE.slice(2))), text);
  await assertFails(island(TRIPLE, "--input", "phylip"), 1, "line");
  await assertFails(island(TRIPLE.slice(2), "--input=contest"), 1, "line 1");
  const rounded = "3\na 0 3 4\nb 3.01 0 5\nc 4 5 0\n";
  assertEquals(await printed(island(rounded, "--tolerance", "0.1")), newick);
});

Deno.test("--strict holds both programs to their statements", async () => {
  const random = new Random(1);
  const sized = (size, toll) =>
    contestMatrix(matrixOf(binaryTree(random, size, "random", () => toll)));
  const accepted = [
    island(sized(4, 100), "--strict"),
    island(sized(100, 1), "--strict"),
    island(sized(101, 101)),
    rivals("2\n李明李明李明李明 150 0 0\n李明李明李明李明 0 0 0\n", "--strict"),
  ];
  for (const run of accepted) assertEquals((await run).code, 0);
  const refused = [
    [island(sized(3, 1), "--strict"), "4 to 100"],
    [island(sized(101, 1), "--strict"), "4 to 100"],
    [island(sized(4, 101), "--strict"), "a toll of 101"],
    [island(sized(4, 0.5), "--strict"), "a toll of 0.5"],
    [island(sized(4, 0), "--strict", "--format=json"), "a zero toll"],
    [rivals("0\n", "--strict"), "at least 1"],
    [rivals("1\nabcdefghi 1 2 3\n", "--strict"), "at most 8 characters"],
    [rivals("2\nb 1 2 3\na 1 2 3\n", "--strict"), 'line 3: found "a" after'],
    [rivals("1\na 1 151 3\n", "--strict"), "the score 151"],
    [rivals("1\na 1 1.5 3\n", "--strict"), "the score 1.5"],
    [island(sized(4, 1).replaceAll(" ", ",").slice(2), "--strict"), "line 1"],
    [
      island(sized(4, 1).replace("0", "0.0"), "--strict"),
      'line 2: found "0.0"',
    ],
    [island(`0${sized(4, 1)}`, "--strict"), 'line 1: found "04"'],
    ...["1e2", "7.0", "+7", "03"].map((score) => [
      rivals(`1\na 1 ${score} 3\n`, "--strict"),
      `line 2: found "${score}"`,
    ]),
    [rivals("1\r\na 1 2 3\r\n", "--strict"), "a carriage return"],
    [rivals("\ufeff1\na 1 2 3\n", "--strict"), "a BOM"],
    [rivals("1\na 1  2 3\n", "--strict"), "an extra space"],
    [rivals("1\na 1 2 3\n\n", "--strict"), "line 3: found a blank line"],
    [rivals("1\na 1 2 3", "--strict"), "a line end first"],
  ];
  for (const [run, message] of refused) await assertFails(run, 1, message);
});

Deno.test("--encoding is named, and then obeyed", async () => {
  for (const [name, text, out] of ANSWERS) {
    const run = (...flags) =>
      deno(["run", `${name}.ts`, ...flags], { input: utf16(text) });
    await assertFails(run(), 1, "--encoding");
    assertEquals(await printed(run("--encoding", "utf-16")), out);
  }
});

Deno.test("control characters never reach the terminal in a message", async () => {
  const harm = "\x1b[2J\x07\x9b\u202e";
  const runs = [
    island(`3\n0 1 ${harm}\n`),
    island(`3\na${harm}\nb 1\nc 9 1\n`),
    island(TRIPLE, `--${harm}`),
    island(TRIPLE, harm),
    rivals(`name,a${harm}\nx,1\n`, "--subjects", "#2"),
    rivals(`name,a\nx,${harm}\n`, "--subjects", "a", "--strict"),
    rivals(PAIR, "--for", harm),
  ];
  for (const run of runs) {
    const { err } = await run;
    assertStringIncludes(err, "\\u001b[2J\\u0007\\u009b\\u202e");
    assertMatch(err, /^[ -~\n]+$/);
  }
});
