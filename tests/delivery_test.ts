/** Each way of use works from outside the checkout. */
import { assert, assertEquals } from "@std/assert";
import config from "../deno.json" with { type: "json" };
import {
  assertFails,
  deno,
  example,
  inFolder,
  island,
  rivals,
  ROOT,
  shell,
  spawn,
} from "./support/process.ts";
import { workbook } from "./support/workbook.ts";

const RUNS = { island, rivals };
const solved = async (name) => (await RUNS[name](example(`${name}.txt`))).out;

/** Runs a program that solves both examples with the library from `source`. */
async function assertLibraryWorks(folder, source, flags) {
  const [matrix, marks] = ["island.txt", "rivals.txt"].map((name) =>
    `new Blob([${JSON.stringify(example(name))}]).stream()`
  );
  Deno.writeTextFileSync(
    `${folder}/main.js`,
    `import * as lib from "${source}";
    console.log(lib.formatIsland(await lib.readIsland(${matrix})).trimEnd());
    for (const [a, b] of lib.findRivals(await lib.readStudents(${marks}))) {
      console.log(a.name, b.name);
    }`,
  );
  const { out, err } = await deno(["run", ...flags, "main.js"], {
    cwd: folder,
    env: { DENO_DIR: `${folder}/cache` },
  });
  assertEquals(out, await solved("island") + await solved("rivals"), err);
}

/** A copy of the project in `folder`, so that no test builds in the real one. */
async function copyProject(folder) {
  const { code } = await shell(
    `mkdir "$TO" && cp -R *.ts *.md deno.json lib tools "$TO" &&
    { [ ! -d .offline ] || cp -R .offline "$TO"; }`,
    { env: { TO: `${folder}/clone` } },
  );
  assertEquals(code, 0);
  return `${folder}/clone`;
}

async function assertSucceeds(run) {
  const { code, err } = await run;
  assertEquals(code, 0, err);
}

/** Lends `use` the project's URL, and the flags that let Deno import from it. */
async function served(use) {
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      new Response(Deno.readFileSync(ROOT + new URL(url).pathname), {
        headers: {
          "content-type": `application/${
            url.endsWith(".json") ? "json" : "typescript"
          }`,
        },
      }),
  );
  try {
    const host = `127.0.0.1:${server.addr.port}`;
    const flags = [
      "--no-config",
      `--allow-import=${host},jsr.io:443`,
      `--reload=http://${host}`,
    ];
    await inFolder((folder) => use(folder, `http://${host}`, flags));
  } finally {
    await server.shutdown();
  }
}

Deno.test("mod.ts loads by URL, with no config, package or permission", () =>
  served((folder, url, flags) =>
    assertLibraryWorks(folder, `${url}/mod.ts`, [...flags, "--no-npm"])
  ));

Deno.test("the programs run by URL, with tables, workbooks and flags", () =>
  served(async (cwd, url, flags) => {
    const run = (name, input, before = [], ...after) =>
      deno(["run", "-q", ...flags, ...before, `${url}/${name}.ts`, ...after], {
        cwd,
        input,
      });
    const book = workbook({
      Marks: [["name", "Chinese", "Math", "English"], ["ada", 1, 2, 3], [
        "bo",
        1,
        2,
        3,
      ]],
    });
    assertEquals(
      (await run("island", "a,b,3\na,c,4\nb,c,5\n")).out,
      "(a:1,b:2,c:3);\n",
    );
    assertEquals((await run("rivals", book)).out, "ada bo\n");

    // Where JSR is out of reach, an import map puts the stand-in in its place.
    const imports = {
      [`${config.imports["@std/cli"]}/parse-args`]: import.meta.resolve(
        "@std/cli/parse-args",
      ),
    };
    Deno.writeTextFileSync(`${cwd}/map.json`, JSON.stringify({ imports }));
    const map = Object.values(imports)[0].startsWith("file:")
      ? ["--import-map=map.json", "-R"]
      : [];
    assertEquals((await run("rivals", book, map, "--count")).out, "1\n");
    assertEquals(
      (await run("island", "", map, "--version")).out,
      `island ${config.version}\n`,
    );
    if (map.length > 0) {
      const { code, err } = await run("rivals", book, [], "--count");
      assert(code === 0 || /JSR is out of reach(?!.*task)/.test(err), err);
    }
  }));

Deno.test("the source names each package as deno.json pins it", async () => {
  const { out } = await shell(`grep -rhoE '"(npm|jsr):[^"]+"' lib`);
  const named = out.match(/(?:npm|jsr):@?[^@]+@[\d.]+/g);
  const pinned = Object.values(config.imports).filter((name) =>
    !name.includes("assert")
  );
  assertEquals(named.sort(), pinned.sort());
});

Deno.test("the packed tarball holds what mod.ts reaches, and installs into an empty project", () =>
  inFolder(async (folder) => {
    const pack = ["pack", "--allow-dirty", "-o", `${folder}/package.tgz`];
    await assertSucceeds(deno(pack));
    const { out } = await spawn("tar", ["tzf", `${folder}/package.tgz`]);
    const graph = await deno(["info", "--json", "mod.ts"]);
    const modulesIn = (text) =>
      [...new Set(text.match(/\blib\/[\w/]+(?=\.(?:d\.)?[jt]s)/g))].sort();
    const reached = JSON.parse(graph.out).modules.map(({ local }) =>
      local.slice(ROOT.length)
    );
    assertEquals(modulesIn(out), modulesIn(reached.join(" ")));
    Deno.writeTextFileSync(`${folder}/package.json`, '{ "type": "module" }');
    const install = ["install", "--offline", "--no-audit", "./package.tgz"];
    await assertSucceeds(spawn("npm", install, { cwd: folder }));
    await assertLibraryWorks(folder, "@island-rivals/island-rivals", []);
  }));

Deno.test("the contest path needs no package, and other paths say what mends them", () =>
  inFolder(async (folder) => {
    const run = (name, input) =>
      deno(["run", "--no-config", "--no-remote", "--no-npm", `${name}.ts`], {
        input,
        env: { DENO_DIR: folder },
      });
    for (const name in RUNS) {
      const { out } = await run(name, example(`${name}.txt`));
      assertEquals(out, await solved(name));
      await assertFails(
        run(name, "a,b,c\n"),
        1,
        "`deno task setup` mends it, or `deno task install`",
      );
    }
  }));

Deno.test("bundles and installed commands outlive the clone", () =>
  inFolder(async (folder) => {
    const cwd = await copyProject(folder);
    const env = { DENO_INSTALL_ROOT: `${folder}/my tools` };
    await assertSucceeds(deno(["task", "install"], { cwd, env }));
    Deno.renameSync(`${cwd}/dist`, `${folder}/dist`);
    Deno.removeSync(cwd, { recursive: true });

    const alone = {
      cwd: folder,
      env: { DENO_DIR: `${folder}/cache`, PATH: "/nowhere" },
    };
    const tables = {
      island: ["docs/examples/trees.csv"],
      rivals: ["docs/examples/gradebook.csv", "--subjects=art", "--format=csv"],
    };
    for (const [name, [file, ...flags]] of Object.entries(tables)) {
      const bundle = ["run", "--no-remote", "--no-npm", `dist/${name}.js`];
      const input = example(`${name}.txt`);
      assertEquals(
        (await deno(bundle, { ...alone, input })).out,
        await solved(name),
      );
      const args = [ROOT + file, ...flags];
      const expected = await deno(["run", "-R", `${name}.ts`, ...args]);
      assert(expected.out.length > 0);
      const command = `${env.DENO_INSTALL_ROOT}/bin/${name}`;
      assertEquals(await spawn(command, args, alone), expected);
      await assertSucceeds(spawn(command, [...args, "--output=result"], alone));
      assertEquals(Deno.readTextFileSync(`${folder}/result`), expected.out);
    }
  }));

Deno.test("compile passes its flags on", () =>
  inFolder(async (folder) => {
    const cwd = await copyProject(folder);
    const run = deno(["task", "compile", "--target", "abacus"], { cwd });
    await assertFails(run, 1, "abacus");
  }));
