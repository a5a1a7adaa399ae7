import type { Redacted } from '@aic/plugin-sdk';
import type { Message } from '../../llm/model.ts';
import { estimateRequestTokens } from '../../llm/tokens.ts';
import { shrink } from './shrink.ts';

/** However large the window, since every later request pays for the result again. */
const MAX_RESULT_TOKENS = 6000;
/** For a message's label where the history is sent as plain text. */
const LABEL_TOKENS = 8;
const DROPPED = '[aic] This result was dropped to make room.' as Redacted;

export interface FittedHistory {
  messages: Message[];
  /** How many whole messages were left out. */
  dropped: number;
}

/**
 * Fits a history into a number of tokens. Large texts are digested, then old results go, then old messages. The
 * current question always stays, and the newest results are the last to go.
 */
export class HistoryFitter {
  // A long chat would otherwise be measured and digested again at every step.
  readonly #sizes = new WeakMap<Message, number>();
  readonly #digests = new WeakMap<Message, { tokens: number; message: Message }>();

  fit(history: readonly Message[], room: number): FittedHistory {
    const questionAt = history.findLastIndex(({ role }) => role === 'user');
    const lastAnswerAt = history.findLastIndex(({ role }) => role === 'assistant');
    const newestAt = lastAnswerAt > questionAt ? lastAnswerAt : history.length;
    const older = history.slice(0, newestAt).map((message) => this.#capped(message, room / 2));
    const question = older[questionAt];
    const newest = this.#fitStep(history.slice(newestAt), room - (question ? this.#size(question) : 0));

    let excess = this.#total([...older, ...newest]) - room;
    for (const [index, message] of older.entries()) {
      if (excess <= 0 || message.role !== 'tool') continue;
      const stub = { ...message, content: DROPPED };
      const saved = this.#size(message) - this.#size(stub);
      if (saved <= 0) continue;
      older[index] = stub;
      excess -= saved;
    }

    const kept: Message[] = [];
    for (const [index, message] of older.entries()) {
      // A history starts with the user, and a result goes with its call.
      const orphaned = message.role === 'tool' && kept.at(-1)?.role === 'user';
      const cannotLead = kept.length === 0 && message.role !== 'user';
      if (index !== questionAt && (excess > 0 || orphaned || cannotLead)) excess -= this.#size(message);
      else kept.push(message);
    }
    const messages = [...kept, ...newest];
    return { messages, dropped: history.length - messages.length };
  }

  /** The model's last calls and their results. The small results stay whole, and the others share what is left. */
  #fitStep([answer, ...results]: readonly Message[], room: number): Message[] {
    if (!answer) return [];
    // The rest is for what came before.
    let left = (room - this.#size(answer)) * 0.8;
    const fitted = results
      .toSorted((a, b) => this.#size(a) - this.#size(b))
      .map((result, index) => {
        const capped = this.#capped(result, left / (results.length - index));
        left -= this.#size(capped);
        return capped;
      });
    return this.#total([answer, ...fitted]) <= room ? [answer, ...fitted] : [];
  }

  #capped(message: Message, room: number): Message {
    const tokens = Math.floor(message.role === 'tool' ? Math.min(room, MAX_RESULT_TOKENS) : room);
    if (message.role === 'assistant' || this.#size(message) <= tokens) return message;
    const known = this.#digests.get(message);
    if (known?.tokens === tokens) return known.message;
    const digested = { ...message, content: shrink(message.content, tokens - 2 * LABEL_TOKENS) };
    this.#digests.set(message, { tokens, message: digested });
    return digested;
  }

  #total(messages: readonly Message[]): number {
    return messages.reduce((sum, message) => sum + this.#size(message), 0);
  }

  #size(message: Message): number {
    const size = this.#sizes.get(message) ?? estimateRequestTokens({ messages: [message] }) + LABEL_TOKENS;
    this.#sizes.set(message, size);
    return size;
  }
}
