export const MAX_FRAME_BYTES = 16 * 1024 * 1024;
const HEADER_BYTES = 4;

/** A 4-byte big-endian length, then JSON. */
export function encodeFrame(message: unknown): Buffer {
  const body = Buffer.from(JSON.stringify(message));
  checkLength(body.length);
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(body.length);
  return Buffer.concat([header, body]);
}

/** The bodies of the frames in a stream. A length past the limit throws at once; a frame that is cut off is dropped. */
export async function* readFrames(stream: AsyncIterable<Buffer>): AsyncGenerator<string, void> {
  let chunks: Buffer[] = [];
  let held = 0;
  let length: number | undefined;
  for await (const chunk of stream) {
    chunks.push(chunk);
    held += chunk.length;
    while (held >= (length ?? HEADER_BYTES)) {
      const bytes = chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
      const taken = length ?? HEADER_BYTES;
      chunks = [bytes.subarray(taken)];
      held -= taken;
      if (length === undefined) {
        length = bytes.readUInt32BE();
        checkLength(length);
      } else {
        length = undefined;
        yield bytes.toString('utf8', 0, taken);
      }
    }
  }
}

function checkLength(bytes: number): void {
  if (bytes > MAX_FRAME_BYTES) throw new RangeError(`a message of ${bytes} bytes is past the limit of 16 MiB`);
}
