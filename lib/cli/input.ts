import { visible } from "../wording.ts";
import type { Terminal } from "./terminal.ts";
import { Failure, loaded, reasonOf } from "./failure.ts";
import { type Flags, wrongValue } from "./flags.ts";

const CHUNK_BYTES = 2 ** 18;
/** By name, because the classes differ between versions of Deno. */
const NOT_PERMITTED = /^(NotCapable|PermissionDenied): Requires read access/;

/** The label after `--encoding`, which must be one that the platform knows. */
export function encodingOf(flags: Flags): string | undefined {
  const label = flags.text("encoding");
  if (label === undefined) return;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw wrongValue("encoding", label, "a label such as gbk or windows-1252");
  }
}

/** A file, or standard input. Nothing is opened until a chunk is asked for. */
export async function* readBytes(
  path: string | undefined,
  terminal: Terminal,
  awaited: string,
): AsyncGenerator<Uint8Array> {
  const isTyped = path === undefined && Deno.stdin.isTerminal();
  if (isTyped) {
    const end = Deno.build.os === "windows" ? "Ctrl-Z, Enter" : "Ctrl-D";
    terminal.note(
      `waiting for ${awaited} on standard input; ${end} ends it (see --help)`,
    );
  }
  let size = 0;
  try {
    for await (
      const chunk of path === undefined ? stdinChunks() : fileChunks(path)
    ) {
      size += chunk.length;
      if (!isTyped) terminal.progress(`read ${Math.round(size / 1e6)} MB`);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    const source = path === undefined ? "standard input" : `"${visible(path)}"`;
    const reason = NOT_PERMITTED.test(String(error))
      ? "no read permission; pass --allow-read to deno, or use standard input"
      : reasonOf(error);
    throw new Failure(`cannot read ${source}: ${reason}`);
  }
}

/** Needs no package. A chunk is overwritten by the next. */
function* stdinChunks(): Generator<Uint8Array> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  for (let size; (size = Deno.stdin.readSync(buffer)) !== null;) {
    yield buffer.subarray(0, size);
  }
}

async function* fileChunks(path: string): AsyncGenerator<Uint8Array> {
  const { iterateReader } = await loaded(import("@std/io/iterate-reader"));
  const file = await Deno.open(path);
  // A blocking read saves a trip through the thread pool for every chunk.
  const read = (buffer: Uint8Array): Promise<number | null> =>
    Promise.resolve(file.readSync(buffer));
  try {
    yield* iterateReader({ read }, { bufSize: CHUNK_BYTES });
  } finally {
    file.close();
  }
}
