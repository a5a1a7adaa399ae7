import { constants, openSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { loadNativeModule } from 'node-pty/lib/utils.js';
import type { ShellCommand } from '../launch/shell-command.ts';
import type { ShellState } from '../record/timing-boundaries.ts';

export type Size = [columns: number, rows: number];

/**
 * A shell on a pseudo-terminal of its own. It uses the binding of the pinned node-pty without its JavaScript layer,
 * which either decodes the output or turns IUTF8 off, drops the last output, and spins while the shell is not reading.
 */
export class ShellTerminal implements ShellState {
  private readonly native = loadNativeModule('pty');
  /** Non-blocking. */
  readonly master: number;
  readonly device: string;
  /** The shell's code, or 128 plus the signal that ended it. */
  readonly exited: Promise<number>;
  private readonly pid: number;
  private running = true;

  constructor(
    { argv: [file, ...args], env }: ShellCommand,
    size: Size,
    private readonly shell: string,
  ) {
    const pairs = Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : [`${name}=${value}`]));
    const helper = join(dirname(require.resolve('node-pty/lib/utils.js')), this.native.dir, 'spawn-helper');
    let report: (code: number) => void;
    this.exited = new Promise((resolve) => (report = resolve));
    const child = this.native.module.fork(file, args, pairs, '', ...size, -1, -1, true, helper, (code, signal) => {
      this.running = false;
      report(signal ? 128 + signal : code);
    });
    [this.master, this.device, this.pid] = [child.fd, child.pty, child.pid];
    // While the other end is open somewhere, the kernel keeps what the shell printed last.
    openSync(this.device, constants.O_RDWR | constants.O_NOCTTY);
  }

  resize(size: Size): void {
    this.native.module.resize(this.master, ...size, 0, 0);
  }

  hangUp(): void {
    if (this.running) process.kill(this.pid, 'SIGHUP');
  }

  isForeground(): boolean {
    if (process.platform !== 'linux')
      return basename(this.native.module.process(this.master, this.device) ?? '') === basename(this.shell);
    const stat = attempt(() => readFileSync(`/proc/${this.pid}/stat`, 'latin1')) ?? '';
    const foregroundGroup = stat.slice(stat.lastIndexOf(')') + 2).split(' ')[5];
    return Number(foregroundGroup) === this.pid;
  }

  folder(): string | null {
    return attempt(() => readlinkSync(`/proc/${this.pid}/cwd`)) ?? null;
  }
}

function attempt(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
