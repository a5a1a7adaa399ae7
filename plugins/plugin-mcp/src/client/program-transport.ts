import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { ReadBuffer, serializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import type { Launch } from './launch.ts';

const MAX_MESSAGE_MIB = 16;
const STDERR_CHARACTERS = 16_384;
/** Twice this is within the time that a closing chat allows. */
const GRACE_MS = 500;

/**
 * MCP over a program's stdin and stdout. The SDK's own transport adds to the environment, shares the terminal's Ctrl-C,
 * leaves behind what a wrapper such as `npx` started, and does not tell how the program ended.
 */
export class ProgramTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  /** Why the program is gone, where aic did not just close it. */
  ending: string | undefined;
  /** The last whole lines of its stderr, not redacted. */
  lastWords = '';
  readonly #launch: Launch;
  readonly #buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MIB * 2 ** 20 });
  #child: ChildProcessWithoutNullStreams | undefined;
  #closing: Promise<void> | undefined;

  constructor(launch: Launch) {
    this.#launch = launch;
  }

  async start(): Promise<void> {
    if (this.#closing) throw new Error('It was closed before it had started.');
    const { command, args, cwd, env } = this.#launch;
    const child = (this.#child = spawn(command, args, { cwd, env, detached: true }));
    await once(child, 'spawn');
    process.once('exit', this.#kill);
    // A write fails only once the program is gone, and its exit says more.
    child.stdin.on('error', () => undefined);
    child.stdout.on('data', (chunk: Buffer) => this.#read(chunk));
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#keep(text));
    child.once('exit', (code, signal) => {
      if (!this.#closing) this.ending = signal ? `It was ended by ${signal}.` : `It exited with ${code}.`;
      void this.close();
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message));
    return Promise.resolve();
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#stop().finally(() => this.onclose?.()));
  }

  /** As the protocol asks: the end of its input, then SIGTERM, then SIGKILL. */
  async #stop(): Promise<void> {
    const child = this.#child;
    if (child?.pid === undefined) return;
    const gone = once(child, 'close');
    const timers = [
      setTimeout(() => this.#signal('SIGTERM'), GRACE_MS),
      setTimeout(() => {
        this.#kill();
        // Something that left its group may still hold the pipes.
        for (const stream of [child.stdout, child.stderr]) stream.destroy();
      }, 2 * GRACE_MS),
    ];
    child.stdin.end();
    await gone;
    timers.forEach(clearTimeout);
    this.#kill();
    process.off('exit', this.#kill);
  }

  readonly #kill = (): void => this.#signal('SIGKILL');

  #signal(name: NodeJS.Signals): void {
    const pid = this.#child?.pid;
    try {
      if (pid !== undefined) process.kill(-pid, name);
    } catch {
      // The whole group is already gone.
    }
  }

  #read(chunk: Buffer): void {
    if (this.#closing && !this.ending) return;
    try {
      this.#buffer.append(chunk);
    } catch {
      this.ending = `It sent a message of over ${MAX_MESSAGE_MIB} MiB.`;
      this.#child?.stdout.destroy();
      void this.close();
      return;
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }

  /** Only whole lines are dropped, since half of a secret would pass the redactor. */
  #keep(text: string): void {
    const all = this.lastWords + text;
    this.lastWords = all.length > STDERR_CHARACTERS ? all.slice(-STDERR_CHARACTERS).replace(/^.*/, '') : all;
  }
}
