/**
 * Failures that come from the system, such as a missing file or package, and
 * their wording.
 */

import { visible } from "../wording.ts";

/** The run cannot go on. The message is complete, and is printed as it is. */
export class Failure extends Error {}

/**
 * Awaits an `import()` that needs a package. If it fails, throws a `Failure`
 * with the reason, and the remedy for the likeliest cause.
 */
export async function loaded<Module>(module: Promise<Module>): Promise<Module> {
  try {
    return await module;
  } catch (error) {
    const registry = /\bjsr\b/i.test(String(error)) ? "JSR" : "npm";
    const remedy = import.meta.url.startsWith("file:")
      ? "in a clone, `deno task setup` mends it, " +
        "or `deno task install` for an installed command"
      : "an executable or a bundle needs none";
    throw new Failure(
      `cannot load a package: ${visible(reasonOf(error))}\n` +
        `If ${registry} is out of reach: ${remedy}`,
    );
  }
}

/** The system's reason for an error, without its code or Deno's additions. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/ \(os error.*|\n.*/s, "");
}

/** Whether Deno refused. This goes by the text, as the error's class differs between its versions. */
export function lacksPermission(error: unknown): boolean {
  return /^(NotCapable|PermissionDenied): Requires /.test(String(error));
}
