import type { CommandLog } from './command-log.ts';
import type { Mark } from './marks.ts';
import { reportedCommand } from './own-command.ts';
import { ShellComplaint } from './shell-complaint.ts';
import { withoutBlankEnd, withoutZshPadding } from './trailers.ts';

/** Cuts output into commands at OSC 133 marks. */
export class MarkBoundaries {
  /** Once our own hooks have been heard, any other mark is another tool's, or text that a command printed. */
  private heardHooks = false;
  private announced: string | null = null;
  private readonly complaint = new ShellComplaint();

  constructor(
    private readonly log: CommandLog,
    private readonly nonce: string,
    private readonly shellFolder: () => string | null,
  ) {}

  text(bytes: Buffer): void {
    if (this.log.isRunning) this.log.write(bytes);
    else this.complaint.text(bytes);
  }

  note(mark: Mark): void {
    if (mark.nonce === this.nonce) this.noteOwn(mark);
    else if (!this.heardHooks) this.noteForeign(mark);
  }

  private noteOwn(mark: Mark): void {
    this.heardHooks = true;
    const command = reportedCommand(mark);
    const trim = mark.padded ? withoutZshPadding : withoutBlankEnd;
    if (mark.kind !== 'C' && !this.log.isRunning) this.keepComplaint();
    this.complaint.clear();
    if (mark.kind === 'C') this.log.begin();
    // No line was entered, or the user hid it from the history.
    else if (command === undefined) this.log.abandon();
    else this.log.end({ command, exitCode: mark.exitCode, cwd: mark.startFolder ?? null, trim });
  }

  private keepComplaint(): void {
    const lines = this.complaint.lines();
    if (lines.length === 0) return;
    this.log.begin();
    this.log.write(Buffer.from(`${lines.join('\n')}\n`));
  }

  private noteForeign({ kind, command, exitCode }: Mark): void {
    if (kind === 'C') {
      // Two tools may each mark the same start; a new command line means that an end mark was lost.
      if (command !== undefined && this.announced !== null && command !== this.announced) this.endForeign(undefined);
      if (!this.log.isRunning) this.log.begin();
      this.announced = command ?? this.announced;
    } else if (kind === 'D' || kind === 'A') {
      this.endForeign(kind === 'D' ? exitCode : undefined);
    }
  }

  private endForeign(exitCode: number | undefined): void {
    const command = this.announced;
    this.announced = null;
    if (!this.log.isRunning) return;
    if (command?.trim() === '') this.log.abandon();
    else this.log.end({ command, exitCode, cwd: this.shellFolder(), trim: withoutZshPadding });
  }
}
