/** `--output FILE`, in both programs. */
import { assertEquals } from "@std/assert";
import {
  assertFails,
  example,
  inFolder,
  ROOT,
  shell,
} from "../support/process.ts";

const PROGRAMS = ["island", "rivals"];

/** Runs `test` for each program, in a folder that holds its example as `input`. */
function forEachProgram(test) {
  return Promise.all(PROGRAMS.map((name) =>
    inFolder(async (cwd) => {
      Deno.writeTextFileSync(`${cwd}/input`, example(`${name}.txt`));
      const prelude = `run() { deno run \${MAY:--RW} "$SCRIPT" "$@"; }\n`;
      const env = { SCRIPT: `${ROOT}${name}.ts` };
      await test((line) => shell(prelude + line, { cwd, env }), name);
    })
  ));
}

Deno.test("--output writes what would be printed, and leaves no other file", () =>
  forEachProgram(async (sh) => {
    const { out, err } = await sh(`run input > printed
      run input --output new; echo old > old; run --output old < input
      cmp printed new && cmp printed old && ls`);
    assertEquals([out, err], ["input\nnew\nold\nprinted\n", ""]);
  }));

Deno.test("--output refuses an input, however it is reached", () =>
  forEachProgram(async (sh, name) => {
    await sh("mkdir sub; ln -s input soft; ln input hard; cp input other");
    const calls = [
      "input --output sub/../input",
      'input --output "$PWD/input"',
      "input --output soft",
      "soft --output hard",
      "--output input < input",
      name === "rivals"
        ? "other --match --avoid soft --output input"
        : "input --midpoint --output ./input",
    ];
    for (const call of calls) {
      await assertFails(sh(`run ${call}`), 2, "which this run reads");
    }
    assertEquals((await sh("cmp input other")).code, 0);
  }));

Deno.test("a run that fails leaves the file as it was", () =>
  forEachProgram(async (sh) => {
    await sh("echo old > kept");
    await assertFails(sh("echo 3 | run --output kept"), 1, "found");
    await assertFails(sh("MAY=-R run input --output kept"), 1, "--allow-write");
    await assertFails(sh("run input --output no/file"), 1, "cannot write");
    await assertFails(sh("run input --output ."), 1, "cannot write");
    await assertFails(sh("run input --output new.xlsx"), 2, "result.csv");
    // With this limit, a file is made but takes no byte.
    const full = "trap '' XFSZ; ulimit -f 0; run input --output kept";
    await assertFails(sh(full), 1, 'cannot write "kept"');
    assertEquals((await sh("cat kept; ls")).out, "old\ninput\nkept\n");
  }));

Deno.test("--output keeps a file private, a link a link and a pipe a pipe", () =>
  forEachProgram(async (sh) => {
    const { out, err } = await sh(`run input > printed
      touch private; chmod 600 private; ln -s private link; run input --output link
      mkfifo pipe; cat pipe > piped & run input --output pipe; wait
      cmp printed private && cmp printed piped && test -L link -a -p pipe &&
      ls -l private | cut -c 1-10`);
    assertEquals([out, err], ["-rw-------\n", ""]);
  }));
