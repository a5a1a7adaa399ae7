import { spawn } from 'node:child_process';
import { closeSync, existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '@aic/engine/config/context';
import { errorCode, systemReason } from '@aic/engine/config/system-error';
import { Digester } from '@aic/engine/digest/digester';
import { makePipe, readPipe } from '@aic/engine/effects/make-pipe';
import { capturedFailure, type Failure } from '@aic/engine/explain/failure';
import { quote } from '@aic/engine/explain/rules/matching/quote';
import { awaitChild } from './await-child.ts';

const NEWLINE = 0x0a;
const MAX_HELD_BYTES = 64 * 1024;
/** How long a process that the command left behind may keep its output open. */
const LINGER_MS = 1000;

/** Runs a command with its output relayed byte for byte, and digests that output on the way. */
export async function relayCommand({ cwd }: Context, program: string, args: string[]): Promise<Failure> {
  const digester = new Digester();
  const startedAt = Date.now();
  const [out, err] = [makePipe(), makePipe()];
  const relays = [
    new Relay(readPipe(out), process.stdout, digester),
    new Relay(readPipe(err), process.stderr, digester),
  ];

  let exitCode: number;
  try {
    exitCode = await awaitChild(spawnAndClose(program, args, cwd, [out.write, err.write]));
  } catch (error) {
    const isMissing = errorCode(error) === 'ENOENT';
    const reason =
      isMissing && !program.includes('/')
        ? 'command not found'
        : systemReason(error).replace(/^./, (letter) => letter.toUpperCase());
    const message = Buffer.from(`aic: ${program}: ${reason}\n`);
    process.stderr.write(message);
    digester.write(message);
    exitCode = isMissing ? 127 : 126;
  }
  const duration = Date.now() - startedAt;
  await Promise.all(relays.map((relay) => relay.finish()));
  const command = [program, ...args].map(quote).join(' ');
  return capturedFailure(digester.finish(), { command, exit_code: exitCode, cwd, duration_ms: duration });
}

function spawnAndClose(
  program: string,
  args: string[],
  cwd: string,
  [stdout, stderr]: [number, number],
): ReturnType<typeof spawn> {
  try {
    // A folder that was deleted under the shell can be inherited, but not entered.
    return spawn(program, args, { cwd: existsSync(cwd) ? cwd : undefined, stdio: ['inherit', stdout, stderr] });
  } finally {
    closeSync(stdout);
    closeSync(stderr);
  }
}

/** Copies one stream. The digester gets whole lines, so that stdout and stderr do not cut into each other's. */
class Relay {
  readonly #source: Readable;
  readonly #digester: Digester;
  readonly #closed: Promise<'closed'>;
  #held: Buffer = Buffer.alloc(0);

  constructor(source: Readable, target: NodeJS.WriteStream, digester: Digester) {
    this.#source = source;
    this.#digester = digester;
    this.#closed = new Promise((resolve) => source.once('close', () => resolve('closed')));
    source.on('data', (chunk: Buffer) => this.#digest(chunk)).pipe(target, { end: false });
  }

  /** Waits for the rest of the output: for a slow reader as long as it takes, but not for a daemon that stays. */
  async finish(): Promise<void> {
    do {
      if ((await Promise.race([this.#closed, sleep(LINGER_MS, 'open', { ref: false })])) === 'closed') break;
      await nextTurn();
    } while (this.#source.isPaused() || this.#source.readableLength > 0);
    this.#source.destroy();
    if (this.#held.length > 0) this.#digester.write(Buffer.concat([this.#held, Buffer.of(NEWLINE)]));
  }

  #digest(chunk: Buffer): void {
    const bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    const linesEnd = bytes.lastIndexOf(NEWLINE) + 1;
    const end = bytes.length - linesEnd > MAX_HELD_BYTES ? bytes.length : linesEnd;
    this.#digester.write(bytes.subarray(0, end));
    this.#held = bytes.subarray(end);
  }
}
