import type { IncomingMessage } from 'node:http';
import { Refusal } from '../refusal.ts';

const MAX_BODY = 2 ** 20;
/** A signature can be checked only once the body is whole, so strangers share this much memory. */
const MAX_HELD = 64 * MAX_BODY;

/** Reads bodies within a limit for each, and one for all that are arriving. */
export class BodyReader {
  #held = 0;

  /** Undefined if the sender left or ran out of time. `invite` is called once the headers give no reason to refuse. */
  async read(request: IncomingMessage, invite: () => void): Promise<Buffer | undefined> {
    const { 'content-length': length, 'content-encoding': encoding = 'identity' } = request.headers;
    if (Number(length) > MAX_BODY) throw tooLarge();
    if (/gzip|deflate|br|zstd/i.test(encoding)) throw new Refusal(415, 'A compressed body is not taken.');
    invite();

    const chunks: Buffer[] = [];
    let size = 0;
    try {
      // A destroyed request would reset the connection before the sender had read why it was refused.
      for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        chunks.push(chunk);
        size += chunk.length;
        this.#held += chunk.length;
        if (size > MAX_BODY) throw tooLarge();
        if (this.#held > MAX_HELD) throw new Refusal(503, 'Too much is arriving at once. Send it again.');
      }
      return Buffer.concat(chunks);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      return undefined;
    } finally {
      this.#held -= size;
    }
  }
}

function tooLarge(): Refusal {
  return new Refusal(413, 'The body is over 1 MiB. Send fewer alerts at once: Alertmanager has max_alerts for that.');
}
