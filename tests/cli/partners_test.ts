import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import {
  assertFails,
  deno,
  inFolder,
  rivals,
  shell,
} from "../support/process.ts";
import { Random, times } from "../support/random.ts";

const CLASS =
  "ID,Name,Art,Remark\n1,Zoé,70,=A1\n2,bo,73,-2\n3,dee,,\n4,cy,74,\n5,al,20,\n6,eli,22,\n";
const withFiles = (input, ...args) =>
  deno(["run", "-R", "rivals.ts", ...args], { input });

Deno.test("everyone: a trio is a line of text, three pairs of CSV, and one group of a sheet", async () => {
  const [text, count, csv, sheet, left] = await Promise.all(
    [[], ["--count"], ["--format", "csv"], ["--format", "sheet"], [
      "--margin",
      "2",
      "--unmatched",
      "--format",
      "sheet",
    ]]
      .map((flags) =>
        rivals(CLASS, "--subjects", "art", "--everyone", ...flags)
      ),
  );
  assertEquals([text.out, count.out], ["Zoé bo cy\nal eli\n", "2\n"]);
  assertStringIncludes(
    text.err,
    "made 1 pair and 1 trio, with a mean gap of 2.5 and a largest of 4",
  );
  assertEquals(
    csv.out,
    "first,second,Art,total\nZoé,bo,3,3\nZoé,cy,4,4\nal,eli,2,2\nbo,cy,1,1\n",
  );
  assertEquals(sheet.out.split("\n"), [
    "ID,Name,Art,Remark,group,partner,gap,note",
    `1,Zoé,70,"'=A1",1,"bo, cy",4,trio`,
    '2,bo,73,-2,1,"Zoé, cy",3,trio',
    "3,dee,,,,,,left out: no mark for Art",
    '4,cy,74,,1,"Zoé, bo",4,trio',
    "5,al,20,,2,eli,2,",
    "6,eli,22,,2,al,2,",
    "",
  ]);
  assertEquals(left.out.match(/^\d/gm), ["1", "3"]);
  const bytes = await shell(
    "printf '2\\na 1 1 1\\nb 2 2 2' | deno run rivals.ts --match --format sheet | od -An -tx1 -N4",
  );
  assertEquals(bytes.out.trim(), "ef bb bf 6e");
});

Deno.test("five weeks place everyone with no pair twice, through every format", () =>
  inFolder(async (folder) => {
    const random = new Random(1);
    const names = times(
      25,
      (k) => ["=Zoé", "Li, Bo", "al and jo", "x;-y"][k % 4] + k,
    );
    const book = `Name,A,B\n${
      names.map((name) =>
        `"${name}",${random.int(0, 99)},${random.int(0, 99)}\n`
      ).join("")
    }`;
    const flags = ["--subjects", "a,b", "--everyone"];
    const seen = new Set();
    for (
      const [week, format] of ["text", "csv", "jsonl", "sheet", "text"]
        .entries()
    ) {
      const [saved, text] = await Promise.all(
        [format, "text"].map((one) =>
          withFiles(book, ...flags, "--format", one)
        ),
      );
      assert(!saved.err.includes("is named"), saved.err);
      const groups = text.out.trim().split("\n").map((line) =>
        line.split("\t")
      );
      assertEquals(groups.flat().sort(), names.toSorted());
      for (const group of groups) {
        for (const a of group) {
          for (const b of group) if (a < b) seen.add(`${a}|${b}`);
        }
      }
      assertEquals(seen.size, 14 * (week + 1));
      await Deno.writeTextFile(`${folder}/${week}`, saved.out);
      flags.push("--avoid", `${folder}/${week}`);
    }
  }));

Deno.test("avoid reads typed names, and says what it cannot place", () =>
  inFolder(async (folder) => {
    let files = 0;
    const avoiding = async (
      text,
      book = "Name,A\nAl Li,1\nbo,2\ncy,3\ndi,4\n",
    ) => {
      const path = `${folder}/${files++}`;
      await Deno.writeTextFile(path, text);
      return withFiles(book, "--subjects", "a", "--match", "--avoid", path);
    };
    const typed = [
      "al li, BO\ncy di",
      "\ufeffAl Li;bo\r\n\r\ncy & di\r\n",
      '"Al Li",bo\nzed, cy and di\n',
      "Al\xa0Li bo\ncy di\n",
      "Week 1\nName;group;partner;gap;note\nAl Li;7;;;\ncy;8;;;\nbo;7;;;\ndi;8;;;\n",
    ];
    for (
      const { out } of await Promise.all(typed.map((text) => avoiding(text)))
    ) assertEquals(out, "Al Li\tdi\nbo\tcy\n");
    await assertFails(avoiding(""), 1, "holds no week");
    assertStringIncludes((await avoiding("bo zed")).err, 'is named "zed"');
    assertEquals(
      (await avoiding(
        "a,group,partner,gap,note\n1,1,3,1,\n2,1,2,1,\n",
        "a,b\n1,1\n2,1\n",
      )).out,
      "",
    );
    await assertFails(
      avoiding("al bo", "ID,Name,A\n1,al,1\n2,al,2\n3,bo,3\n"),
      1,
      "--name Name,ID",
    );
    await assertFails(avoiding('{"first":"bo'), 1, "line 1");
  }));

Deno.test("notes give the way to more pairs, and the balance of two sides", async () => {
  const book =
    "id,t,age,pay\na,1,40,1000\nb,0,41,3000\nc,0,60,1100\nd,0,70,9000\n";
  const flags = [
    "--name",
    "id",
    "--subjects",
    "age,pay",
    "--across",
    "t",
    "--margin",
    "none",
    "--total-margin",
    "none",
  ];
  const [plain, best] = await Promise.all(
    [["--match"], ["--optimal", "--weights", "sd"]].map((more) =>
      rivals(book, ...flags, ...more)
    ),
  );
  assertEquals([plain.out, best.out], ["a c\n", "a b\n"]);
  assertStringIncludes(plain.err, "--optimal");
  assertStringIncludes(
    best.err,
    'mean of "1" less mean of "0": "age" -17 before and -1 after, "pay" -3366.7 before and -2000 after',
  );
});

Deno.test("flags that make no sense together are wrong calls", () =>
  Promise.all([
    ["--optimal --nearest 1", "cannot go with"],
    ["--format sheet", "needs a matching"],
    ["--avoid x", "needs a matching"],
    ["--weights sd", "needs a matching"],
    ["--match --weights 1,2", "one for each of 1 subject"],
    ["--match --weights x", "a number"],
  ].map(([flags, message]) =>
    assertFails(
      rivals(CLASS, "--subjects", "art", ...flags.split(" ")),
      2,
      message,
    )
  )).then());

Deno.test("students who go by their lines are listed in the order of those numbers", async () => {
  const { out } = await rivals(
    `a,b\n${times(10, (k) => `${10 * (k >> 1)},x\n`).join("")}`,
    "--subjects",
    "a",
    "--match",
  );
  assertEquals(out, "2 3\n4 5\n6 7\n8 9\n10 11\n");
});

Deno.test("only the best matching loads the blossom solver", async () => {
  const loadsSolver = async (flag) => {
    let urls;
    await inFolder(async (folder) => {
      await deno(["run", `--coverage=${folder}`, "rivals.ts", flag], {
        input: "2\na 1 1 1\nb 2 2 2\n",
      });
      urls = Array.from(
        Deno.readDirSync(folder),
        ({ name }) =>
          JSON.parse(Deno.readTextFileSync(`${folder}/${name}`)).url,
      );
    });
    return urls.some((url) => url.includes("/rivals/optimal/"));
  };
  assertEquals(await Promise.all(["--match", "--optimal"].map(loadsSolver)), [
    false,
    true,
  ]);
});

Deno.test("the notes on a matching are about everyone, whoever is asked for", async () => {
  const text = "name,art\nada,70\nbo,73\ncy,74\ndee,10\n";
  for (const method of ["--match", "--optimal"]) {
    const flags = ["--subjects", "art", method];
    const { err } = await rivals(text, ...flags);
    assertStringIncludes(err, "left 2 students unmatched");
    for (const name of ["bo", "dee"]) {
      assertEquals((await rivals(text, ...flags, "--for", name)).err, err);
    }
  }
});
