/** Makes the imports resolve: from the cache, a registry, or the stand-ins. */
const FROM_JSR = [
  "@std/assert",
  "@std/cli/parse-args",
  "@std/io/iterate-reader",
];
const FROM_NPM = [
  "numfmt",
  "papaparse",
  "@zip.js/zip.js/lib/zip-core.js",
  "saxen",
];
const STAND_INS = "tools/offline";

/** Importing a package fetches it if it is not in the cache yet. */
async function canImport(specifiers: readonly string[]): Promise<boolean> {
  const code = specifiers.map((name) => `import "${name}";`);
  const args = ["eval", code.join("")];
  return (await new Deno.Command(Deno.execPath(), { args }).output()).success;
}

function copyStandIns(): void {
  for (const { name: member } of Deno.readDirSync(STAND_INS)) {
    Deno.mkdirSync(`.offline/${member}`, { recursive: true });
    for (const { name } of Deno.readDirSync(`${STAND_INS}/${member}`)) {
      // Under its real name, a manifest would confuse Deno about tools/.
      const copy = name === "manifest.json" ? "deno.json" : name;
      Deno.copyFileSync(
        `${STAND_INS}/${member}/${name}`,
        `.offline/${member}/${copy}`,
      );
    }
  }
}

if (!await canImport([...FROM_JSR, ...FROM_NPM])) {
  if (!await canImport(FROM_JSR)) {
    copyStandIns();
    console.error(
      "setup: JSR cannot be reached, so .offline/ now holds small stand-ins " +
        "for the @std packages. Delete that folder to use the real ones.",
    );
  }
  if (!await canImport(FROM_NPM)) {
    console.error(
      "setup: npm cannot be reached, and tables need its packages.",
    );
    Deno.exit(1);
  }
}
