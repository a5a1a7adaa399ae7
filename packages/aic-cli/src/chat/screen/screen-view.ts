import type { Approver } from '@aic/engine/tools/approval';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { matchesKey } from '@earendil-works/pi-tui/dist/keys.js';
import { CURSOR_MARKER } from '@earendil-works/pi-tui/dist/tui.js';
import { notice } from '../../ui/notices.ts';
import { APPROVAL_PROMPT, showApprovalRequest } from '../approval-question.ts';
import type { Interrupts } from '../interrupts.ts';
import type { ChatView } from '../view.ts';
import { Prompt, PROMPT, type PromptOptions } from './prompt.ts';
import { Question } from './question.ts';
import { Screen } from './screen.ts';
import { Spinner } from './spinner.ts';

/** Keys this close together belong to the message that was being typed when a question came up. */
const TYPING_MS = 600;
const ECHOED_LINES = 10;
const ABOUT_TO_LEAVE = 'Ctrl-C again, or Ctrl-D, to leave.';
const LEAVING_AFTER_TURN = 'Leaving after this turn. Ctrl-C ends it.';

export interface ScreenOptions extends Pick<PromptOptions, 'history' | 'complete'> {
  interrupts: Interrupts;
  statusBar(width: number): string;
}

/** The chat on a terminal. The editor stays live during a turn, and what is sent meanwhile waits for its own. */
export class ScreenView implements ChatView {
  readonly #style = styleFor(process.stderr);
  readonly #options: ScreenOptions;
  readonly #screen: Screen;
  readonly #prompt: Prompt;
  readonly #spinner = new Spinner(() => this.refresh());
  #waiting: string[] = [];
  #wake: (() => void) | undefined;
  #question: Question | undefined;
  #typedAt = -Infinity;
  #isLeaving = false;
  #hasEnded = false;

  constructor(input: NodeJS.ReadStream, options: ScreenOptions) {
    this.#options = options;
    this.#prompt = new Prompt({ ...options, submit: (text) => this.#send(text), redraw: () => this.refresh() });
    const keys = {
      key: (key: string) => this.#onKey(key),
      paste: (text: string) => this.#onPaste(text),
      end: () => {
        options.interrupts.interrupt();
        this.close();
      },
    };
    this.#screen = new Screen(input, keys, (width) => this.#rows(width));
  }

  open(): void {
    this.#screen.open();
  }

  readonly approve: Approver = async (request, signal) => {
    showApprovalRequest(request);
    this.#question = new Question(signal);
    const yes = await this.#question.answer;
    this.#question = undefined;
    notice(this.#style.dim(`  ${yes ? 'Approved.' : 'Declined.'}`));
    return yes;
  };

  async read(): Promise<string | undefined> {
    this.refresh();
    while (this.#waiting.length === 0 && !this.#hasEnded) await new Promise<void>((resolve) => (this.#wake = resolve));
    const message = this.#waiting.shift();
    if (message !== undefined) this.#echo(message);
    return message;
  }

  setActivity(label: string | undefined): void {
    this.#spinner.show(label);
  }

  refresh(): void {
    this.#screen.redraw();
  }

  close(): void {
    this.#waiting = [];
    this.#end();
    this.#spinner.show(undefined);
    this.#screen.close();
  }

  #onKey(key: string): void {
    const { interrupts } = this.#options;
    const wasLeaving = this.#isLeaving;
    const isTyping = !this.#prompt.isEmpty && performance.now() - this.#typedAt < TYPING_MS;
    this.#isLeaving = false;
    this.refresh();

    if (matchesKey(key, 'ctrl+c')) {
      if (interrupts.isBusy) this.#interrupt();
      else if (!this.#prompt.isEmpty) this.#prompt.clear();
      else if (wasLeaving) this.#end();
      else this.#isLeaving = true;
    } else if (matchesKey(key, 'ctrl+z')) this.#screen.suspend();
    else if (matchesKey(key, 'ctrl+l')) this.#screen.clear();
    else if (this.#question && !isTyping) this.#question.key(key);
    else if (matchesKey(key, 'escape') && interrupts.isBusy && !this.#prompt.panel.isOpen) this.#interrupt();
    else if (matchesKey(key, 'ctrl+d') && this.#prompt.isEmpty) this.#end();
    else {
      this.#typedAt = performance.now();
      this.#prompt.key(key);
    }
  }

  #onPaste(text: string): void {
    this.#prompt.paste(text);
    this.refresh();
  }

  #send(message: string): void {
    this.#typedAt = -Infinity;
    if (message !== '') this.#waiting.push(message);
    this.#wake?.();
  }

  #interrupt(): void {
    this.#waiting = [];
    this.#options.interrupts.interrupt();
  }

  #end(): void {
    this.#hasEnded = true;
    this.#wake?.();
  }

  #echo(message: string): void {
    const lines = stripEscapes(message).split('\n');
    const more = lines.length > ECHOED_LINES ? [this.#style.dim(`… ${lines.length - ECHOED_LINES} more lines`)] : [];
    const shown = [...lines.slice(0, ECHOED_LINES), ...more].join(`\n${' '.repeat(PROMPT.length)}`);
    notice(`\n${this.#style.cyan(PROMPT)}${shown}`);
  }

  #rows(width: number): string[] {
    const style = this.#style;
    const hint = this.#hasEnded ? LEAVING_AFTER_TURN : this.#isLeaving ? ABOUT_TO_LEAVE : undefined;
    const status = hint ? style.dim(hint) : this.#options.statusBar(width);
    if (this.#question) return [`${style.bold(APPROVAL_PROMPT)}${this.#question.typed}${CURSOR_MARKER}`, status];
    const { panel } = this.#prompt;
    return [
      ...this.#spinner.rows().map(style.dim),
      ...this.#waiting.map((message) =>
        style.dim(`next: ${stripEscapes(message.slice(0, width)).replace(/\s+/g, ' ')}`),
      ),
      '',
      ...this.#prompt.render(width, style),
      ...(panel.isOpen ? panel.render(style) : [status]),
    ];
  }
}
