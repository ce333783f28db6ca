/** Odd classes, and the notes on what stood in the way, through the entry script. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { deno, inFolder, rivals } from "../support/process.ts";
import { times } from "../support/random.ts";

const NO_MARGINS = "--margin none --total-margin none";

/** Runs on rows of a name, a mark and perhaps a class, with the `earlier` groups avoided. */
async function run(rows, flags, earlier) {
  const header = rows.split(" ")[0].split(",").length > 2
    ? "Name,Art,T"
    : "Name,Art";
  const input = `${header}\n${rows.replaceAll(" ", "\n")}\n`;
  const args = [
    "run",
    "-R",
    "rivals.ts",
    "--subjects",
    "Art",
    ...flags.split(" "),
  ];
  if (earlier === undefined) return await deno(args, { input });
  let result;
  await inFolder(async (folder) => {
    await Deno.writeTextFile(`${folder}/earlier`, earlier);
    result = await deno([...args, "--avoid", `${folder}/earlier`], { input });
  });
  return result;
}

/** Each case is the rows, the flags, any earlier groups, the output and the last note. */
async function assertCases(cases) {
  await Promise.all(cases.map(async ([rows, flags, earlier, out, note]) => {
    const result = await run(rows, flags, earlier);
    assertEquals(
      [result.code, result.out, result.err.trim().split("\n").at(-1)],
      [0, out, `rivals: ${note}`],
    );
  }));
}

Deno.test("the trio and the pairs are chosen together", () =>
  assertCases([
    [
      "ada,10 bo,50 cy,51 dee,70 eli,71",
      "--everyone",
      "ada bo\nada dee\n",
      "ada cy\nbo dee eli\n",
      "made 1 pair and 1 trio, with a mean gap of 20.75 and a largest of 41",
    ],
    [
      "a,68 b,75 c,59 d,74 e,70",
      "--everyone --margin 10",
      undefined,
      "a c\nb d e\n",
      "made 1 pair and 1 trio, with a mean gap of 4.75 and a largest of 9",
    ],
    [
      "ada,10 bo,40 cy,60 dee,61 eli,62",
      "--everyone",
      undefined,
      "ada bo\ncy dee eli\n",
      "made 1 pair and 1 trio, with a mean gap of 8.5 and a largest of 30",
    ],
  ]));

Deno.test("where one trio cannot place everyone, a note says what stands in the way", () => {
  const noWay = "leave no way to place everyone with at most one trio";
  return assertCases([
    [
      "a,1 b,2 c,50",
      "--everyone --margin 5",
      undefined,
      "a b\n",
      `the margins ${noWay}; lift them with ${NO_MARGINS}`,
    ],
    [
      "a,1 b,2 c,3 d,51 e,52 f,53",
      "--everyone --total-margin 5",
      undefined,
      "a b c\nd e f\n",
      `the margins ${noWay}; lift them with ${NO_MARGINS}`,
    ],
    [
      "a,1 b,2 c,40",
      "--everyone --margin 9",
      "a b\n",
      "a b\n",
      `the margins ${noWay}; lift them with ${NO_MARGINS}`,
    ],
    [
      "a,1,x b,2,x c,3,y",
      "--everyone --within T",
      undefined,
      "a b\n",
      '"c" has no classmate',
    ],
    [
      "a,1,x b,2,x c,3,y d,40,y",
      "--everyone --within T --margin 5",
      undefined,
      "a b\n",
      'the margins leave no way to place everyone in the class of "c" with at most one trio; ' +
      `lift them with ${NO_MARGINS}`,
    ],
  ]);
});

Deno.test("everyone repeats the fewest pairs, and a note names them", () => {
  const rows = "ada,1 bo,2 cy,30 dee,31";
  const threeWeeks = "ada bo\ncy dee\nada cy\nbo dee\nada dee\nbo cy\n";
  const because = "for want of new partners";
  const crowd = times(50, (k) => `s${k + 10}`);
  return assertCases([
    [
      rows,
      "--everyone",
      threeWeeks,
      "ada bo\ncy dee\n",
      `repeated 2 pairs, ${because}: "ada" with "bo" and "cy" with "dee"`,
    ],
    [
      rows,
      "--everyone",
      "ada bo\ncy dee\nada cy\nbo dee\nada dee\n",
      "ada dee\nbo cy\n",
      `repeated 1 pair, ${because}: "ada" with "dee"`,
    ],
    [
      "a,1 b,2 c,4",
      "--everyone",
      "a b\na c\n",
      "a b c\n",
      `repeated 2 pairs, ${because}: "a" with "b" and "a" with "c"`,
    ],
    [
      "a,1,x b,2,x c,3,y d,4,y",
      "--everyone --within T",
      "a b\n",
      "a b\nc d\n",
      `repeated 1 pair, ${because}: "a" with "b"`,
    ],
    [
      crowd.map((name, k) => `${name},${k}`).join(" "),
      "--everyone",
      crowd.join(),
      times(25, (k) => `${crowd[2 * k]} ${crowd[2 * k + 1]}\n`).join(""),
      `repeated 25 pairs, ${because}: ${
        times(20, (k) => `"${crowd[2 * k]}" with "${crowd[2 * k + 1]}"`)
          .join(", ")
      } and 5 more`,
    ],
    ...["--optimal", "--match"].map((method) => [
      rows,
      `${method} --margin none`,
      threeWeeks,
      "",
      "no two students are new to each other",
    ]),
  ]);
});

Deno.test("everyone across sides has no margins and no trio, and a note says who is left", () =>
  assertCases([
    [
      "a,1,x b,60,y c,70,y",
      "--everyone --across T",
      undefined,
      "a b\n",
      '"c" has no partner, as their side has a surplus',
    ],
    [
      "a,1,x b,60,y c,70,z",
      "--everyone --across T",
      undefined,
      "b c\n",
      '"a" has no partner, as sides allow no trio',
    ],
    [
      "a,1,x b,2,y c,3,x d,70,y",
      "--everyone --across T --margin 9",
      "a b\n",
      "b c\n",
      "the margins leave no way to make all the pairs that the sides allow; " +
      `lift them with ${NO_MARGINS}`,
    ],
  ]));

Deno.test("a margin brings no total margin with it", async () => {
  const listed = async (rows, flags) => {
    const input = `Name,Age,BMI\n${rows.replaceAll(" ", "\n")}\n`;
    return (await rivals(input, "--subjects", "Age,BMI", ...flags)).out;
  };
  assertEquals(
    await Promise.all([
      listed("ada,1,1 bo,50,1", ["--margin", "none"]),
      listed("ada,40,20 bo,48,24", ["--margin", "10,5"]),
      listed("ada,40,20 bo,48,24", ["--margin", "10,5", "--total-margin=11"]),
      listed("ada,40,20 bo,46,20", ["--total-margin", "none"]),
    ]),
    ["ada bo\n", "ada bo\n", "", ""],
  );
});

Deno.test("only a class past the limit is told that its trio may not be the best", async () => {
  const [exact, large] = await Promise.all(
    [101, 103].map((size) =>
      run(times(size, (k) => `s${k},${k}`).join(" "), "--everyone")
    ),
  );
  assert(!exact.err.includes("another trio"), exact.err);
  assertStringIncludes(
    large.err,
    "another trio may give smaller gaps, as the best is sought only among up to 101 students",
  );
});

Deno.test("when nobody is paired, a note says why", () => {
  const lift = `lift them with ${NO_MARGINS}`;
  const defaults =
    "the margins (by default 5 in each subject and 10 in the total)";
  return assertCases([
    [
      "u,1,1 v,50,0",
      "--across T --optimal",
      undefined,
      "",
      `${defaults} allow no pair; ${lift}`,
    ],
    [
      "u,1,1 v,50,0",
      `--across T --optimal ${NO_MARGINS}`,
      undefined,
      "u v\n",
      'mean of "1" less mean of "0": "Art" -49 before and -49 after',
    ],
    [
      "u,1 v,50",
      "--unmatched",
      undefined,
      "u\nv\n",
      `${defaults} allow no pair; ${lift}`,
    ],
    [
      "u,1 v,50",
      "--match --total-margin none",
      undefined,
      "",
      `the margins (by default 5 in each subject) allow no pair; ${lift}`,
    ],
    [
      "u,1 v,2 w,50",
      "--match --margin 3 --total-margin 3",
      "u v\n",
      "",
      `the margins allow no new pair; ${lift}`,
    ],
    [
      "u,1,1 v,50,1",
      "--optimal --across T",
      undefined,
      "",
      "no two students are on different sides",
    ],
    [
      "u,1,1 v,50,0",
      "--match --within T",
      undefined,
      "",
      "no two students are in one class",
    ],
    [
      "u,1 v,50",
      "--optimal",
      "u v\n",
      "",
      "no two students are new to each other",
    ],
    [
      "u,1 v,2 w,50",
      "--optimal --for w",
      undefined,
      "",
      'left 1 student unmatched: "w"',
    ],
  ]);
});

Deno.test("a name that several students have gets a note, paired together or not", () =>
  Promise.all([
    [
      "ada,10 ada,11 bo,50 cy,58",
      "--everyone",
      'the name "ada" is there twice',
    ],
    [
      "ada,10 bo,11 ada,50 ada,51",
      "--match",
      'the name "ada" is there 3 times',
    ],
    [
      "ada,10 bo,11 ada,50 bo,51",
      "--optimal",
      'the names "ada" and "bo" are each there more than once',
    ],
  ].map(async ([rows, flags, note]) =>
    assertStringIncludes((await run(rows, flags)).err, note)
  )).then());

Deno.test("tied marks in two classes give the same pairs when the rows are reversed", async () => {
  const rows = times(28, (k) => `s${k},${k % 3},${k % 2 ? "x" : "y"}`);
  for (const flag of ["--everyone", "--optimal"]) {
    const [forward, backward] = await Promise.all(
      [rows, rows.toReversed()].map((list) =>
        run(list.join(" "), `${flag} --within T`)
      ),
    );
    assertEquals(forward.out.split("\n").length, 15);
    assertEquals(backward.out, forward.out);
  }
});
