import { once } from 'node:events';
import { chmodSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { systemReason } from '@aic/engine/config/system-error';
import { AicError } from '@aic/plugin-sdk';
import { encodeFrame, readFrames } from './frames.ts';
import type { AnswerTo, DataOf, ErrorAnswer, RequestName } from './messages.ts';
import { parseRequest } from './parse-request.ts';

/** A handler gets data of the right shape. What it throws is answered as `Error`. */
export type Handlers = { [Name in RequestName]?: (data: DataOf<Name>) => AnswerTo<Name> | Promise<AnswerTo<Name>> };

export interface Listener {
  /** Requests received so far, bad ones included. */
  readonly requestCount: number;
  /** Removes the socket at once, and resolves when the answers that were under way have been sent. */
  close(): Promise<void>;
}

const IDLE_MS = 10_000;
const MAX_CONNECTIONS = 256;
/** The size of `sun_path` on macOS, the smaller, less its terminator. Node would cut a longer path short. */
const MAX_PATH_BYTES = process.platform === 'linux' ? 107 : 103;

/**
 * Listens on `socketPath`, replacing what is there: the caller holds the lock on that name, or made it up. Its folder
 * must be private already. A known request with no handler is told to connect to `otherSocket`.
 */
export async function serve(
  socketPath: string,
  handlers: Handlers,
  otherSocket: 'aicd' | 'session',
): Promise<Listener> {
  checkSocketPath(socketPath);
  const waiting = new Set<Socket>();
  let requestCount = 0;

  async function answer(body: string): Promise<Buffer> {
    requestCount++;
    try {
      const { name, data } = parseRequest(body);
      const handler = handlers[name] as ((data: unknown) => unknown) | undefined;
      if (!handler) throw new Error(`${name} is not served here: connect to the ${otherSocket} socket`);
      return encodeFrame(await handler(data));
    } catch (error) {
      return errorFrame(error);
    }
  }

  async function converse(socket: Socket): Promise<void> {
    socket.on('error', () => undefined).setTimeout(IDLE_MS, () => socket.destroy());
    waiting.add(socket);
    try {
      for await (const body of readFrames(socket.iterator({ destroyOnReturn: false }))) {
        waiting.delete(socket);
        const frame = await answer(body);
        // Waiting here keeps a client that never reads from filling our memory with answers.
        await new Promise((sent) => socket.write(frame, sent));
        if (!server.listening) break;
        waiting.add(socket);
      }
    } catch (error) {
      socket.write(errorFrame(error));
    }
    waiting.delete(socket);
    socket.destroySoon();
  }

  const server = createServer({ allowHalfOpen: true }, (socket) => void converse(socket));
  server.maxConnections = MAX_CONNECTIONS;
  rmSync(socketPath, { force: true });
  await once(server.listen(socketPath), 'listening');
  // A failed accept, as when descriptors run out, loses that one connection.
  server.on('error', () => undefined);
  chmodSync(socketPath, 0o600);

  return {
    get requestCount() {
      return requestCount;
    },
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        for (const socket of waiting) socket.destroy();
      }),
  };
}

function errorFrame(error: unknown): Buffer {
  return encodeFrame({ Error: { message: systemReason(error) } } satisfies ErrorAnswer);
}

export function checkSocketPath(socketPath: string): void {
  if (Buffer.byteLength(socketPath) <= MAX_PATH_BYTES) return;
  throw new AicError('socket.path-too-long', `${socketPath} is too long for a socket (${MAX_PATH_BYTES} bytes).`, {
    hint: 'Point XDG_RUNTIME_DIR at a folder with a shorter path.',
  });
}
