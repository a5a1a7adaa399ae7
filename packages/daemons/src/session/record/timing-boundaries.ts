import { printedLine } from '@aic/engine/digest/text/line-splitter';
import type { CommandLog } from './command-log.ts';
import { withoutLastLine } from './trailers.ts';

const MAX_ECHO_BYTES = 8192;

export interface ShellState {
  /** False while a program that the shell started has the terminal. */
  isForeground(): boolean;
  folder(): string | null;
}

/**
 * Cuts output into commands where there are no marks: one starts at Enter, and ends when the shell has the terminal
 * again and has gone quiet. Its text is taken from the echo and not from the keys, so a password is never recorded.
 */
export class TimingBoundaries {
  /** Set from the first key of a line to the end of its echo. */
  private echo: Buffer | undefined;
  private started: { command: string; cwd: string | null } | undefined;
  private quiet: NodeJS.Timeout | undefined;

  constructor(
    private readonly log: CommandLog,
    private readonly shell: ShellState,
    private readonly idleMs: number,
  ) {}

  /** Call before the keys reach the shell. */
  typed(): void {
    if (this.echo || !this.shell.isForeground()) return;
    this.end();
    this.echo = Buffer.alloc(0);
  }

  text(bytes: Buffer): void {
    this.quiet?.refresh();
    if (!this.echo) {
      this.log.write(bytes);
      return;
    }
    const newline = bytes.indexOf('\n');
    this.echo = Buffer.concat([this.echo, newline === -1 ? bytes : bytes.subarray(0, newline)]).subarray(
      0,
      MAX_ECHO_BYTES,
    );
    if (newline === -1) return;
    const echoed = this.echo.toString();
    this.echo = undefined;
    const command = printedLine(echoed).trim();
    if (command === '' || command.endsWith('^C')) return;
    this.started = { command, cwd: this.shell.folder() };
    this.log.begin();
    this.log.write(bytes.subarray(newline + 1));
    this.quiet = setTimeout(() => (this.shell.isForeground() ? this.end() : this.quiet?.refresh()), this.idleMs);
  }

  /** Gives way to marks. */
  cancel(): void {
    clearTimeout(this.quiet);
    this.log.abandon();
  }

  private end(): void {
    clearTimeout(this.quiet);
    if (this.started) this.log.end({ ...this.started, exitCode: undefined, trim: withoutLastLine });
    this.started = this.quiet = undefined;
  }
}
