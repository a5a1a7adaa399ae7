import { createRequire } from 'node:module';
import type * as Xterm from '@xterm/headless';
import { spawn, type IPty } from 'node-pty';
import type { ScratchHome } from './scratch-home.ts';
import { waitFor } from './wait-for.ts';

// Its exports are visible to neither a default nor a named import under every loader.
const xterm = createRequire(import.meta.url)('@xterm/headless') as typeof Xterm;

export interface TerminalOptions {
  env?: Record<string, string>;
  columns?: number;
  rows?: number;
}

/** A program on a real PTY, watched through a terminal emulator that also answers its queries. */
export class TestTerminal {
  readonly pty: IPty;
  readonly emulator: Xterm.Terminal;
  /** Everything that the program wrote, escapes included. */
  raw = '';
  exitCode: number | undefined;

  constructor(
    scratch: ScratchHome,
    [program, ...args]: [string, ...string[]],
    { env, columns = 100, rows = 30 }: TerminalOptions = {},
  ) {
    this.emulator = new xterm.Terminal({ cols: columns, rows, scrollback: 10_000, allowProposedApi: true });
    this.pty = spawn(program, args, {
      name: 'xterm-256color',
      cols: columns,
      rows,
      cwd: scratch.cwd,
      env: { ...scratch.env, ...env },
    });
    this.pty.onData((data) => {
      this.raw += data;
      this.emulator.write(data);
    });
    this.emulator.onData((reply) => this.type(reply));
    this.pty.onExit(({ exitCode, signal }) => (this.exitCode = signal ? 128 + signal : exitCode));
  }

  type(keys: string): void {
    if (this.exitCode === undefined) this.pty.write(keys);
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows);
    this.pty.resize(columns, rows);
  }

  /** Scrollback and screen, with wrapped lines joined. */
  get text(): string {
    const buffer = this.emulator.buffer.active;
    let text = '';
    for (let row = 0; row < buffer.length; row++) {
      const continues = buffer.getLine(row + 1)?.isWrapped ?? false;
      text += (buffer.getLine(row)?.translateToString(!continues) ?? '') + (continues ? '' : '\n');
    }
    return text.trimEnd();
  }

  async shows(expected: string | RegExp): Promise<void> {
    await waitFor(
      () => `${String(expected)} on this screen:\n${this.text}`,
      () => (typeof expected === 'string' ? this.text.includes(expected) : expected.test(this.text)),
    );
  }

  async exited(): Promise<number | undefined> {
    await waitFor(
      () => `the program to exit:\n${this.text}`,
      () => this.exitCode !== undefined,
    );
    await new Promise<void>((resolve) => this.emulator.write('', resolve));
    return this.exitCode;
  }

  close(): void {
    if (this.exitCode === undefined) this.pty.kill('SIGKILL');
  }
}
