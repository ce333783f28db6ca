/** The tasks bundle, compile and install. The last two start from bundles. */
import { noticesOf } from "./notices.ts";

const PROGRAMS = ["island", "rivals"];
/** A bundle needs nothing else. The programs write only under --output. */
const STANDALONE = [
  "--no-config",
  "--no-check",
  "--allow-read",
  "--allow-write",
];

/** Runs Deno and returns its messages; if it fails, prints them and exits. */
function deno(args: string[], advice?: (messages: string) => string): string {
  const { success, stderr } = new Deno.Command(Deno.execPath(), {
    args,
    stdout: "inherit",
  }).outputSync();
  const messages = new TextDecoder().decode(stderr);
  if (success) return messages.trimEnd();
  console.error(`${messages}${advice?.(messages) ?? ""}`.trimEnd());
  Deno.exit(1);
}

/** An older Deno runs the programs, but has no command to bundle them. */
function requireBundler(): void {
  const [major, minor] = Deno.version.deno.split(".").map(Number);
  if (major > 2 || minor >= 4) return;
  console.error(
    `found Deno ${Deno.version.deno}, wanted 2.4 or later to bundle, compile ` +
      "or install. Run `deno upgrade`, or use `deno run -R island.ts`.",
  );
  Deno.exit(1);
}

function bundle(program: string): void {
  requireBundler();
  const output = `dist/${program}.js`;
  // For Deno's platform the bundler adds node:module, which slows the start.
  deno([
    "bundle",
    "--platform=browser",
    "--external=node:*",
    "--minify",
    "--output",
    output,
    `${program}.ts`,
  ]);
  Deno.writeTextFileSync(output, noticesOf(`${program}.ts`), { append: true });
  console.error(`built ${output}`);
}

function compile(program: string, flags: string[]): void {
  const output = `dist/${program}`;
  deno(
    ["compile", ...STANDALONE, ...flags, "--output", output, `${output}.js`],
    (messages) =>
      /download|denort/i.test(messages)
        ? "compile: Deno could not download the runtime that an executable " +
          "holds. `deno task install` and the bundles in dist/ need none."
        : "",
  );
  console.error(`built ${output}`);
}

/** A command only points at its script, so the bundle moves out of the clone. */
function install(program: string): void {
  const home = Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE");
  const given = Deno.env.get("DENO_INSTALL_ROOT") || `${home}/.deno`;
  const root = given.replace(/[\\/]bin[\\/]?$/, "");
  const script = `${root}/island-rivals/${program}.js`;
  Deno.mkdirSync(`${root}/island-rivals`, { recursive: true });
  Deno.copyFileSync(`dist/${program}.js`, script);
  const flags = ["--global", "--force", ...STANDALONE, "--root", root];
  console.error(deno(["install", ...flags, script]));
  if (Deno.build.os !== "windows") fallBackOnThisDeno(`${root}/bin/${program}`);
}

/** The command looks for `deno` on PATH, where npx does not leave one. */
function fallBackOnThisDeno(command: string): void {
  const folder = Deno.execPath().replace(/\/[^/]*$/, "");
  const lines = Deno.readTextFileSync(command).trimEnd().split("\n");
  lines.splice(-1, 0, `PATH="$PATH":'${folder.replaceAll("'", "'\\''")}'`);
  Deno.writeTextFileSync(command, `${lines.join("\n")}\n`);
}

const [task, ...flags] = Deno.args;
for (const program of PROGRAMS) {
  if (task === "bundle") bundle(program);
  else if (task === "compile") compile(program, flags);
  else install(program);
}
