/** The command and the library of rivals give the same groups, notes and refusals. */
import {
  assert,
  assertEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { asFlag } from "../../lib/cli/terminal.ts";
import { InputError, OptionError } from "../../lib/input_error.ts";
import { commandMessage } from "../support/advice.ts";
import { matchRivals, studentsFromRows } from "../../mod.ts";
import { assertFails, deno, inFolder, rivals } from "../support/process.ts";
import { Random, times } from "../support/random.ts";

const byRoom = ({ columns }) => columns.Room;

function flagsOf(options) {
  return Object.entries(options).flatMap(([name, value]) => {
    if (value === true) return asFlag(name);
    return [asFlag(name), value === byRoom ? "Room" : String(value)];
  });
}

/** A note of the library's, with options and subjects called as the command calls them. */
function asPrinted(note) {
  const text = note
    .replace(/(\w+): "none"/g, (_, name) => asFlag(name, "none"))
    .replace(/the (\w+) option/g, (_, name) => asFlag(name))
    .replace("whom the result lists", "whom --unmatched lists")
    .replace("subject 1", '"Art"').replace("subject 2", '"Maths"');
  return `rivals: ${text}`;
}

Deno.test("the library gives the command's groups, and onNote hears its notes", () =>
  inFolder(async (folder) => {
    const random = new Random(1);
    const rowsOf = (size, mark) => [
      ["Name", "Art", "Maths", "Room"],
      ...times(size, (k) => [`s${k % 100}`, mark(), mark(), k % 4 ? "A" : "B"]),
    ];
    const small = rowsOf(21, () => random.int(0, 60));
    const large = rowsOf(103, () => random.int(0, 1e12) / 1e3);
    const fine = rowsOf(60, () => random.int(0, 1e13));
    const metAll = times(20, (k) => ["s0", `s${k + 1}`]);
    const cases = [
      [small, {}],
      [small, { margin: 20 }],
      [small, { optimal: true, across: byRoom, margin: 30, totalMargin: 30 }],
      [small, { everyone: true, weights: "sd" }, [["s1", "s2", "s3"]]],
      [small, { everyone: true, within: byRoom, margin: 9 }],
      [small, { everyone: true }, metAll],
      [small, { everyone: true, across: byRoom }],
      [large, { everyone: true }],
      [large, { optimal: true }],
      [fine, { everyone: true }],
    ];
    const allNotes = await Promise.all(
      cases.map(async ([rows, options, avoid], at) => {
        const notes = [];
        const onNote = (note) => notes.push(asPrinted(note));
        const students = studentsFromRows(rows, { subjects: ["Art", "Maths"] });
        const { pairs, groups = pairs } = matchRivals(students, {
          ...options,
          avoid,
          onNote,
        });

        const args = [
          "--subjects",
          "Art,Maths",
          "--match",
          ...flagsOf(options),
        ];
        if (avoid) {
          await Deno.writeTextFile(`${folder}/${at}`, avoid.join("\n"));
          args.push("--avoid", `${folder}/${at}`);
        }
        const input = `${rows.join("\n")}\n`;
        const { out, err } = await deno(["run", "-R", "rivals.ts", ...args], {
          input,
        });
        const lines = groups.map((group) =>
          `${group.map(({ name }) => name).join(" ")}\n`
        );
        assertEquals(out, lines.join(""));
        const isOnReading = (line) =>
          /^(rivals: (header on|history:|classes:|sides:)|$)/.test(line);
        assertEquals(
          err.split("\n").filter((line) => !isOnReading(line)),
          notes,
        );
        return notes;
      }),
    );
    for (
      const words of [
        "more than once",
        "rounded the marks for the search",
        "made ",
        "mean of",
        "--optimal",
        "repeated 1 pair",
        "no way",
        "surplus",
        "another trio",
        "allow no pair",
      ]
    ) {
      assert(allNotes.flat().some((note) => note.includes(words)), words);
    }
  }));

Deno.test("marks that are searched as they are get no note of rounding", () => {
  const students = times(
    40,
    (k) => ({ name: `s${k}`, scores: [k * k / 4, k % 7] }),
  );
  for (const weights of [undefined, "sd", [1 / 3, 0]]) {
    const notes = [];
    matchRivals(students, {
      everyone: true,
      weights,
      onNote: (note) => notes.push(note),
    });
    assertEquals(notes.map((note) => note.slice(0, 13)), ["made 20 pairs"]);
  }
});

Deno.test("a wrong option is refused in the same words by both", async () => {
  const rows = [["Name", "Art", "Maths", "Room"], ["ada", 1, 2, "A"]];
  const students = studentsFromRows(rows, { subjects: ["Art", "Maths"] });
  await Promise.all([
    { margin: -1 },
    { margin: [1, "wide"] },
    { margin: [1, 2, 3] },
    { totalMargin: "all" },
    { weights: [1] },
    { weights: [1, -2] },
    { weights: [1, 1e15] },
    { weights: [1, Infinity] },
  ].map((options) => {
    const error = assertThrows(
      () => matchRivals(students, options),
      OptionError,
    );
    const flags = ["--subjects", "Art,Maths", "--match", ...flagsOf(options)];
    return assertFails(
      rivals(rows.join("\n"), ...flags),
      2,
      commandMessage(error),
    );
  }));
});

Deno.test("marks with too many digits are rounded with a note", async () => {
  const notes = [];
  const students = [1 / 3, 2 / 3].map((mark) => ({
    name: `s${mark}`,
    scores: [mark],
  }));
  matchRivals(students, { onNote: (note) => notes.push(note) });
  assertStringIncludes(notes[0], "rounded the marks to 13 decimal places");
  const book = "Name,Art\nada,1\nbo,2\ncy,900000000000000\n";
  const { err } = await rivals(
    book,
    "--subjects",
    "Art",
    "--nearest",
    "1",
    "--weights",
    "1",
  );
  assertStringIncludes(err, "rounded the marks for the search");
});

Deno.test("the library's best matching takes no student past its limit", () => {
  let taken = 0;
  function* students() {
    while (taken < 300_000) yield { name: `s${taken++}`, scores: [1] };
  }
  assertThrows(
    () => matchRivals(students(), { optimal: true }),
    InputError,
    "limit of 250,000",
  );
  assertEquals(taken, 250_001);
});

Deno.test("a note tells when rounding for the search may break a tie", () => {
  // Each inner student is exactly as far from the next as from the one before.
  const notesFor = (step) => {
    const notes = [];
    const students = times(1000, (k) => ({ name: `s${k}`, scores: [step(k)] }));
    matchRivals(students, {
      weights: "sd",
      onNote: (note) => notes.push(note),
    });
    return notes.filter((note) => note.includes("for the search"));
  };
  assertEquals(notesFor((k) => k * 100_001 / 1e6).length, 1);
  assertEquals(notesFor((k) => k / 10), []);
});
