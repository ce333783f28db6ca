/** Pipes, full disks and terminals. */
import { assert, assertEquals, assertMatch } from "@std/assert";
import { contestStudents } from "../support/files.ts";
import {
  assertFails,
  example,
  inFolder,
  printed,
  rivals,
  shell,
} from "../support/process.ts";
import { times } from "../support/random.ts";

const ANSWERS = ["island", "rivals"].map((
  name,
) => [name, example(`${name}.txt`)]);
const CROWD = contestStudents(
  times(700, (k) => ({ name: `s${k}`, scores: [1, 2, 3] })),
);

Deno.test({
  name: "a closed pipe ends quietly, and a full disk is an error",
  ignore: Deno.build.os !== "linux",
  async fn() {
    assertEquals(
      await shell("set -o pipefail; deno run rivals.ts | head -n 1", {
        input: CROWD,
      }),
      { code: 0, out: "s0 s1\n", err: "" },
    );
    for (const [name, input] of ANSWERS) {
      const run = shell(`deno run ${name}.ts > /dev/full`, { input });
      await assertFails(run, 1, "No space left");
    }
  },
});

Deno.test({
  name: "on a terminal, each program says what it waits for",
  ignore: Deno.build.os !== "linux",
  async fn() {
    for (const [name] of ANSWERS) {
      const { out } = await shell(`script -qc "'$0' run ${name}.ts" /dev/null`);
      assertMatch(out, new RegExp(`${name}: waiting for .* Ctrl-D`));
    }
  },
});

Deno.test({
  name: "slow work shows progress on a terminal, and erases it",
  ignore: Deno.build.os !== "linux",
  fn: () =>
    inFolder(async (folder) => {
      const feed = `echo 0; for n in $(seq 200); do
        grep -q 'read 0 M[B]' "$LOG" && break; echo; sleep 0.1; done`;
      const { out } = await shell(
        `DENO=$0 script -qfc '(eval "$FEED") | "$DENO" run rivals.ts --count' "$LOG"`,
        { env: { LOG: `${folder}/log`, FEED: feed } },
      );
      assert(out.endsWith("rivals: read 0 MB\r\x1b[K0\r\n"), out);
    }),
});

Deno.test({
  name: "input and output arrive whole through non-blocking pipes",
  ignore: Deno.build.os !== "linux",
  async fn() {
    // dd sets the flag on the pipes themselves, as a Node parent does.
    const slowly = (name, flags) =>
      `set -o pipefail; (sleep 0.3; cat) | {
        dd iflag=nonblock oflag=nonblock count=0 status=none
        deno run ${name}.ts ${flags}
      } | (sleep 0.6; cat)`;
    const labels = times(400, (k) => `${"x".repeat(240)}${k}`);
    const star = `400\n${
      labels.map((label, k) => label + " 2".repeat(k)).join("\n")
    }`;
    const cases = [
      ["rivals", "", CROWD, await printed(rivals(CROWD))],
      [
        "rivals",
        "--format jsonl",
        CROWD,
        await printed(rivals(CROWD, "--format", "jsonl")),
      ],
      ["island", "", star, `(${labels.join(":1,")}:1);\n`],
    ];
    await Promise.all(cases.map(async ([name, flags, input, expected]) => {
      const { code, out, err } = await shell(slowly(name, flags), { input });
      assertEquals([code, err, out === expected], [0, "", true]);
    }));
  },
});
