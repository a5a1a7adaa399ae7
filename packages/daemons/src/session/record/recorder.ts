import type { SessionSettings } from '../settings.ts';
import type { CommandLog } from './command-log.ts';
import { MarkBoundaries } from './mark-boundaries.ts';
import type { Mark } from './marks.ts';
import type { OutputListener } from './output-scanner.ts';
import { TimingBoundaries, type ShellState } from './timing-boundaries.ts';

/** Fills the log by timing until the shell turns out to send marks. */
export class Recorder implements OutputListener {
  private timing: TimingBoundaries | undefined;
  private readonly marks: MarkBoundaries | undefined;

  constructor(
    log: CommandLog,
    nonce: string,
    shell: ShellState,
    { idleMs, usesMarks }: Pick<SessionSettings, 'idleMs' | 'usesMarks'>,
  ) {
    this.timing = new TimingBoundaries(log, shell, idleMs);
    this.marks = usesMarks ? new MarkBoundaries(log, nonce, () => shell.folder()) : undefined;
  }

  typed(): void {
    this.timing?.typed();
  }

  text(bytes: Buffer): void {
    if (this.timing) this.timing.text(bytes);
    else this.marks?.text(bytes);
  }

  mark(mark: Mark): void {
    if (!this.marks) return;
    this.timing?.cancel();
    this.timing = undefined;
    this.marks.note(mark);
  }
}
