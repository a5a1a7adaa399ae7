import type { FileHandle } from 'node:fs/promises';

/** The largest file that is held in memory whole. */
export const MAX_TEXT_BYTES = 4 * 1024 * 1024;

/** UTF-8, or UTF-16 as Windows saves it. Undefined for a binary file. */
export async function readText(file: FileHandle): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  // Bounded, since a log may grow and a file of /proc gives no size.
  for await (const chunk of file.createReadStream({ autoClose: false, end: MAX_TEXT_BYTES }))
    chunks.push(chunk as Buffer);
  const bytes = Buffer.concat(chunks);
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  return text.includes('\0') ? undefined : text.replaceAll('\r\n', '\n');
}
