import type { CommandRecord } from '@aic/plugin-sdk';
import { MAX_COMMANDS } from '../../protocol/messages.ts';
import { randomId } from '../random-id.ts';
import { BlockPool } from './block-pool.ts';
import { CapturedOutput } from './captured-output.ts';
import { guessedFields, outputFields } from './digest-record.ts';
import { RecentLines } from './recent-lines.ts';
import type { Trimmer } from './trailers.ts';

/** Wider than any terminal, so it holds whatever a shell has printed after a command's last line. */
const TRAILER_BYTES = 4096;

export interface Ending {
  command: string | null;
  /** Undefined where no hook told it. */
  exitCode: number | undefined;
  cwd: string | null;
  trim: Trimmer;
}

export interface LoggedCommand {
  facts: Omit<CommandRecord, 'output_lines' | 'capture_quality'>;
  guessed: boolean;
  output: CapturedOutput | undefined;
}

/** A session's last commands, and the output of the one that is running. */
export class CommandLog {
  /** Oldest first. */
  readonly commands: LoggedCommand[] = [];
  private readonly lines: RecentLines;
  private readonly pool = new BlockPool();
  private running: { output: CapturedOutput; began: number } | undefined;

  constructor(
    readonly maxLines: number,
    private readonly onCommand: () => void = () => undefined,
  ) {
    this.lines = new RecentLines(maxLines);
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  begin(): void {
    this.running = { output: new CapturedOutput(this.pool), began: performance.now() };
  }

  write(bytes: Buffer): void {
    this.running?.output.write(bytes);
  }

  abandon(): void {
    this.running = undefined;
  }

  /** Records a command. If none was seen to begin, it has no output. */
  end({ command, exitCode, cwd, trim }: Ending): void {
    const { output, began } = this.running ?? {};
    this.running = undefined;
    if (output) {
      const tail = output.tail(TRAILER_BYTES).toString('latin1');
      output.dropLast(tail.length - trim(tail).length);
      this.lines.add(output.tail(this.lines.maxBytes));
      output.end();
    }
    // However fast long outputs follow each other, only two wait to be digested.
    this.commands.at(-2)?.output?.settle();
    const facts: LoggedCommand['facts'] = {
      id: randomId(),
      command,
      exit_code: exitCode ?? 0,
      timestamp: new Date().toISOString(),
      capture_mode: 'Pty',
      cwd,
      duration_ms: began === undefined ? null : Math.round(performance.now() - began),
    };
    if (this.commands.push({ facts, guessed: exitCode === undefined, output }) > MAX_COMMANDS) this.commands.shift();
    this.onCommand();
  }

  recentLines(count: number): string[] {
    return this.lines.last(count, this.running?.output.tail(this.lines.maxBytes));
  }
}

export function recordOf({ facts, guessed, output }: LoggedCommand, withOutput = true): CommandRecord {
  if (!output || !(withOutput || guessed)) return { ...facts, output_lines: [], capture_quality: 'MetadataOnly' };
  return { ...facts, ...(guessed ? guessedFields : outputFields)(output.digest()) };
}
