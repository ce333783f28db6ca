/** Stands in for `@std/io/iterate-reader`: yields copies, and never closes. */
export async function* iterateReader(
  reader: { read(buffer: Uint8Array): Promise<number | null> },
  options?: { bufSize?: number },
): AsyncIterableIterator<Uint8Array> {
  const buffer = new Uint8Array(options?.bufSize ?? 32 * 1024);
  for (let size; (size = await reader.read(buffer)) !== null;) {
    yield buffer.slice(0, size);
  }
}
