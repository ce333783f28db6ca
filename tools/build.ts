/** The tasks bundle, compile and install. The last two start from bundles. */
const PROGRAMS = ["island", "rivals"];
/** A bundle needs nothing else, and the programs only read. */
const STANDALONE = ["--no-config", "--no-check", "--allow-read"];

/** Runs Deno. If it fails, passes on its words and any `advice`, and exits. */
function deno(args: string[], advice?: (errors: string) => string): void {
  const { success, stderr } = new Deno.Command(Deno.execPath(), {
    args,
    stdout: "inherit",
  }).outputSync();
  if (success) return;
  const errors = new TextDecoder().decode(stderr);
  console.error(`${errors}${advice?.(errors) ?? ""}`.trimEnd());
  Deno.exit(1);
}

function bundle(program: string): void {
  const output = `dist/${program}.js`;
  // For Deno's platform the bundler adds node:module, which slows the start.
  deno(["bundle", "--platform=browser", "--output", output, `${program}.ts`]);
  console.error(`built ${output}`);
}

function compile(program: string, flags: string[]): void {
  const output = `dist/${program}`;
  deno(
    ["compile", ...STANDALONE, ...flags, "--output", output, `${output}.js`],
    (errors: string): string =>
      /download|denort/i.test(errors)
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
  deno([
    "install",
    "--global",
    "--force",
    ...STANDALONE,
    "--root",
    root,
    script,
  ]);
}

const [task, ...flags] = Deno.args;
for (const program of PROGRAMS) {
  if (task === "bundle") bundle(program);
  else if (task === "compile") compile(program, flags);
  else install(program);
}
