import { createInterface, type Interface } from 'node:readline';
import { unlessAborted } from '@aic/engine/config/deadlines';
import type { Approver } from '@aic/engine/tools/approval';
import { showProgress } from '@aic/plugin-sdk/terminal/progress';
import { withTerminal } from '../ui/terminal.ts';
import { APPROVAL_PROMPT, isYes, showApprovalRequest } from './approval-question.ts';
import type { ChatView } from './view.ts';

/** A line in for each message, and no cursor movement: for pipes, dumb terminals and single questions. */
export class PlainView implements ChatView {
  readonly approve: Approver | undefined;
  readonly #input: NodeJS.ReadStream;
  #reader: { lines: AsyncIterator<string, undefined>; source: Interface } | undefined;
  /** A line that an interrupted question was still waiting for. */
  #pending: Promise<string | undefined> | undefined;
  #stopProgress: (() => void) | undefined;
  #isClosed = false;

  constructor(input: NodeJS.ReadStream) {
    this.#input = input;
    this.approve = process.stderr.isTTY ? (request, signal) => this.#ask(request, signal) : undefined;
  }

  async read(): Promise<string | undefined> {
    if (this.#isClosed) return undefined;
    process.stderr.write('you> ');
    const line = await this.#nextLine();
    // A terminal has echoed the Enter.
    if (!this.#input.isTTY || line === undefined) process.stderr.write('\n');
    return line;
  }

  setActivity(label: string | undefined): void {
    this.#stopProgress?.();
    this.#stopProgress = label === undefined ? undefined : showProgress(label);
  }

  refresh(): void {
    // It has no status bar.
  }

  close(): void {
    this.#isClosed = true;
    this.setActivity(undefined);
    this.#reader?.source.close();
  }

  async #ask(...[request, signal]: Parameters<Approver>): Promise<boolean> {
    this.setActivity(undefined);
    showApprovalRequest(request);
    const answerOn = (view: PlainView): Promise<string | undefined> => {
      process.stderr.write(APPROVAL_PROMPT);
      return unlessAborted(view.#nextLine(), signal).catch(() => {
        process.stderr.write('\n');
        return undefined;
      });
    };
    if (this.#input.isTTY) return isYes(await answerOn(this));
    // What comes through a pipe is not the user's yes.
    return isYes(await withTerminal(({ input }) => answerOn(new PlainView(input))));
  }

  #nextLine(): Promise<string | undefined> {
    if (!this.#reader) {
      const source = createInterface({ input: this.#input, terminal: false, crlfDelay: Infinity });
      this.#reader = { source, lines: source[Symbol.asyncIterator]() };
    }
    return (this.#pending ??= this.#reader.lines.next().then(({ value }) => {
      this.#pending = undefined;
      return value;
    }));
  }
}
