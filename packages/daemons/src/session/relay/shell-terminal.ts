import { constants, openSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as nodePty from 'node-pty';
import type { ShellCommand } from '../launch/shell-command.ts';
import type { ShellState } from '../record/timing-boundaries.ts';

export type Size = [columns: number, rows: number];

/**
 * node-pty's binding, of the one version that is pinned. Its JavaScript layer is left out: that either decodes the
 * output or turns IUTF8 off, drops the last output of a shell that exits, and spins while the shell is not reading.
 */
interface Binding {
  fork(
    ...args: [
      file: string,
      args: string[],
      env: string[],
      cwd: string,
      ...Size,
      uid: number,
      gid: number,
      utf8: boolean,
      macHelper: string,
      onExit: (code: number, signal: number) => void,
    ]
  ): { fd: number; pid: number; pty: string };
  resize(descriptor: number, ...size: [...Size, pixelWidth: number, pixelHeight: number]): void;
  process(descriptor: number, device: string): string | undefined;
}

/** A shell on a pseudo-terminal of its own. */
export class ShellTerminal implements ShellState {
  private readonly binding = (nodePty as unknown as { native: Binding }).native;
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
    let report: (code: number) => void;
    this.exited = new Promise((resolve) => (report = resolve));
    const child = this.binding.fork(file, args, pairs, '', ...size, -1, -1, true, macHelper(), (code, signal) => {
      this.running = false;
      report(signal ? 128 + signal : code);
    });
    [this.master, this.device, this.pid] = [child.fd, child.pty, child.pid];
    // While the other end is open somewhere, the kernel keeps what the shell printed last.
    openSync(this.device, constants.O_RDWR | constants.O_NOCTTY);
  }

  resize(size: Size): void {
    this.binding.resize(this.master, ...size, 0, 0);
  }

  hangUp(): void {
    if (this.running) process.kill(this.pid, 'SIGHUP');
  }

  isForeground(): boolean {
    if (process.platform !== 'linux')
      return basename(this.binding.process(this.master, this.device) ?? '') === basename(this.shell);
    const stat = attempt(() => readFileSync(`/proc/${this.pid}/stat`, 'latin1')) ?? '';
    const foregroundGroup = stat.slice(stat.lastIndexOf(')') + 2).split(' ')[5];
    return Number(foregroundGroup) === this.pid;
  }

  folder(): string | null {
    return attempt(() => readlinkSync(`/proc/${this.pid}/cwd`)) ?? null;
  }
}

function macHelper(): string {
  return join(dirname(require.resolve('node-pty')), `../prebuilds/darwin-${process.arch}/spawn-helper`);
}

function attempt(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
