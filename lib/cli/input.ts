// deno-lint-ignore-file no-import-prefix -- a program run from a URL has no import map
/**
 * Reads a program's input in chunks, shows its progress, and explains a failure
 * to read.
 */
import { progress } from "../progress.ts";
import { visible } from "../wording.ts";
import { Failure, lacksPermission, loaded, reasonOf } from "./failure.ts";
import { readInput, type Terminal } from "./terminal.ts";

const CHUNK_BYTES = 2 ** 18;

/**
 * The file at `path`, or else standard input. Nothing is opened until a chunk is
 * asked for, and each is valid only until the next. `awaited` tells someone at a
 * terminal what to type.
 */
export async function* readBytes(
  path: string | undefined,
  terminal: Terminal,
  awaited: string = "input",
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
      if (!isTyped) progress(`read ${Math.round(size / 1e6)} MB`);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    const source = path === undefined ? "standard input" : `"${visible(path)}"`;
    const reason = lacksPermission(error)
      ? "no read permission; pass --allow-read to deno, or use standard input"
      : reasonOf(error);
    throw new Failure(`cannot read ${source}: ${reason}`);
  }
}

/** Needs no package. A chunk is overwritten by the next. */
function* stdinChunks(): Generator<Uint8Array> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  for (let size; (size = readInput(buffer)) !== null;) {
    yield buffer.subarray(0, size);
  }
}

async function* fileChunks(path: string): AsyncGenerator<Uint8Array> {
  const { iterateReader } = await loaded(
    import("jsr:@std/io@0.225.3/iterate-reader"),
  );
  const file = await Deno.open(path);
  // A blocking read saves a trip through the thread pool for every chunk.
  const read = (buffer: Uint8Array): Promise<number | null> =>
    Promise.resolve(file.readSync(buffer));
  try {
    for await (
      const chunk of iterateReader({ read }, { bufSize: CHUNK_BYTES })
    ) {
      yield chunk;
      // This frees the chunk at once. The garbage collector would let 25 MB pile up.
      (chunk.buffer as ArrayBuffer).transfer(0);
    }
  } finally {
    file.close();
  }
}
