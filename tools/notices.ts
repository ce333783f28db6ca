/** The licence notices of the packages in a bundle, from Deno's own cache. */

interface Graph {
  readonly modules: readonly {
    specifier: string;
    local?: string;
    npmPackage?: string;
  }[];
  readonly npmPackages: Record<string, { localPath: string }>;
}

/** A comment with the notices of all that the script imports. Throws if one is missing. */
export function noticesOf(script: string): string {
  const { stdout } = new Deno.Command(Deno.execPath(), {
    args: ["info", "--json", script],
  }).outputSync();
  const { modules, npmPackages }: Graph = JSON.parse(
    new TextDecoder().decode(stdout),
  );
  const notices = new Map<string, string>();
  for (const { npmPackage } of modules) {
    if (!npmPackage) continue;
    notices.set(
      npmPackage,
      Deno.readTextFileSync(`${npmPackages[npmPackage].localPath}/LICENSE`),
    );
  }
  // JSR's cache holds modules, and no licence file. Each module of @std starts
  // with a line that names the MIT licence, whose terms an npm package supplies.
  const terms = [...notices.values()].join("\0").match(
    /Permission is hereby granted[^\0]*/,
  )?.[0];
  for (const { specifier, local } of modules) {
    const name = /^https:\/\/jsr\.io\/(@std\/[^/]+\/[^/]+)/.exec(specifier)
      ?.[1];
    const notice = name && local &&
      /Copyright.*MIT.*/.exec(Deno.readTextFileSync(local))?.[0];
    if (name && notice) notices.set(name, `${notice}\n\n${terms}`);
  }
  const texts = Array.from(
    notices,
    ([name, text]) => `${name}\n\n${text.trim().replaceAll("*/", "* /")}`,
  );
  return `/*! This program contains these packages.\n\n${
    texts.join("\n\n\n")
  }\n*/\n`;
}
