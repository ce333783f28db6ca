import type { Matrix, Sizes } from "../../island/matrix.ts";
import type { Scanner } from "../scanner.ts";
import { readCountedMatrix } from "./counted/counted.ts";
import { detectMatrix } from "./detect.ts";
import { readNexus } from "./nexus/nexus.ts";

/** The formats that need no package. */
export const PLAIN_FORMATS = ["contest", "phylip", "nexus"] as const;

/** One of `PLAIN_FORMATS`. */
export type PlainFormat = typeof PLAIN_FORMATS[number];

/** Starts to read a matrix; or, if the text is a table, leaves it unread. */
export async function readPlainMatrix(
  scanner: Scanner,
  sizes: Sizes,
  format?: PlainFormat,
): Promise<Matrix | undefined> {
  const kind = format ?? await detectMatrix(scanner);
  if (kind === "table") return;
  if (kind === "nexus") return await readNexus(scanner, sizes);
  return await readCountedMatrix(
    scanner,
    sizes,
    kind === "counted" ? undefined : kind,
  );
}
