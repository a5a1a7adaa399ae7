import type { TurnObserver } from '@aic/engine/agent/turn-observer';
import { isOn } from '@aic/engine/config/switches';
import type { Services } from '@aic/engine/registry/services';
import type { Host, ToolRecord } from '@aic/plugin-sdk';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { AnswerWriter } from '../ui/answer-writer.ts';
import { notice } from '../ui/notices.ts';
import { renderMarkdown } from '../ui/render-markdown.ts';
import { callTitle, toolCard } from './tool-card.ts';
import type { ChatView } from './view.ts';

const VERBOSE_LINES = 10;

/** Shows a turn as it goes: answers on `output`, and everything else on stderr. */
export class Transcript implements TurnObserver {
  readonly #streams: boolean;
  readonly #previewLines: number;
  #writer: AnswerWriter | undefined;
  #held = '';

  constructor(
    private readonly services: Services,
    private readonly host: Host,
    private readonly view: ChatView,
    /** Undefined under `--json`. */
    private readonly output: NodeJS.WriteStream | undefined,
  ) {
    const { env } = services;
    this.#streams = output?.isTTY === true && !isOn(env, 'AIC_NO_STREAM');
    this.#previewLines = isOn(env, 'AIC_VERBOSE') || isOn(env, 'AIC_DEBUG') ? VERBOSE_LINES : 0;
  }

  asking(): void {
    this.view.setActivity('Thinking');
  }

  text(piece: string): void {
    if (!this.#streams || !this.output) {
      this.#held += piece;
      return;
    }
    if (!this.#writer) this.view.setActivity(undefined);
    this.#writer ??= new AnswerWriter(this.output, this.services.redactor, (isPaused) =>
      this.view.setActivity(isPaused ? 'Writing a table' : undefined),
    );
    this.#writer.write(piece);
  }

  messageEnded(callsTools: boolean): void {
    this.view.setActivity(undefined);
    this.#writer?.end();
    // A pipe gets the answer alone, without the remarks on the way to it.
    const stream = callsTools ? process.stderr : this.output;
    if (stream && this.#held.trim() !== '') this.markdown(this.#held, stream);
    this.#writer = undefined;
    this.#held = '';
  }

  toolStarted(call: Pick<ToolRecord, 'tool' | 'summary'>): void {
    this.view.setActivity(callTitle(this.host, call));
  }

  toolFinished(record: ToolRecord): void {
    notice(toolCard(this.host, record, this.#previewLines).join('\n'));
  }

  note(text: string): void {
    notice(styleFor(process.stderr).yellow(this.host.forTerminal(text)));
  }

  markdown(text: string, stream: NodeJS.WriteStream = process.stderr): void {
    this.view.setActivity(undefined);
    stream.write(`${renderMarkdown(this.host.forTerminal(text), stream).join('\n')}\n`);
  }
}
