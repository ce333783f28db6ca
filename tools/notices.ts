/** The licence notices of the packages in a bundle, from Deno's own cache. */

interface Graph {
  readonly modules: readonly {
    specifier: string;
    local?: string;
    npmPackage?: string;
  }[];
  readonly npmPackages: Record<string, NpmPackage>;
}

interface NpmPackage {
  readonly name: string;
  readonly version: string;
  readonly registryUrl: string;
  readonly localPath?: string;
}

/** A comment with the notices of all that the script imports. Throws if one is missing. */
export function noticesOf(script: string): string {
  const { modules, npmPackages } = info<Graph>(script);
  const notices = new Map<string, string>();
  for (const { npmPackage } of modules) {
    if (!npmPackage) continue;
    notices.set(
      npmPackage,
      Deno.readTextFileSync(`${folderOf(npmPackages[npmPackage])}/LICENSE`),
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

/** Older versions of Deno do not say where a package is, but keep it by its registry. */
function folderOf(
  { localPath, registryUrl, name, version }: NpmPackage,
): string {
  if (localPath) return localPath;
  const { npmCache } = info<{ npmCache: string }>();
  const registry = registryUrl.replace(/^\w+:\/\//, "").replace(":", "_");
  return `${npmCache}/${registry}/${name}/${version}`;
}

function info<Report>(...args: string[]): Report {
  const { stdout } = new Deno.Command(Deno.execPath(), {
    args: ["info", "--json", ...args],
  }).outputSync();
  return JSON.parse(new TextDecoder().decode(stdout));
}
