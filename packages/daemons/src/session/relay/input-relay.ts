import { writeSync } from 'node:fs';
import type { Socket, SocketConstructorOpts } from 'node:net';
import { ReadStream } from 'node:tty';
import { errorCode } from '@aic/engine/config/system-error';

const MAX_RETRY_MS = 64;

/** Copies the user's keys to the shell, and returns the stream that reads them. `onKeys` is told first. */
export function relayInput(master: number, onKeys: () => void): Socket {
  const buffer = Buffer.allocUnsafeSlow(16 * 1024);

  /** Node cannot wait for a terminal's master to have room, so a shell that is not reading is tried ever more slowly. */
  function send(from: number, to: number, retryMs: number): boolean {
    const sent = from + write(master, buffer.subarray(from, to));
    if (sent === to) return true;
    const waitMs = sent > from ? 1 : Math.min(retryMs * 2, MAX_RETRY_MS);
    setTimeout(() => send(sent, to, waitMs) && keyboard.resume(), waitMs);
    return false;
  }

  function callback(length: number): boolean {
    onKeys();
    return send(0, length, 1);
  }

  const keyboard = new ReadStream(0, { onread: { buffer, callback } } as SocketConstructorOpts);
  return keyboard.resume();
}

function write(master: number, bytes: Buffer): number {
  try {
    return writeSync(master, bytes);
  } catch (error) {
    // Any other failure means that the shell has gone, and with it any use for these keys.
    return errorCode(error) === 'EAGAIN' ? 0 : bytes.length;
  }
}
