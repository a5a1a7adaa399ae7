import { matchesKey } from '@earendil-works/pi-tui/dist/keys.js';
import { isYes } from '../approval-question.ts';

/** A yes-or-no question. It takes a whole line, so that a stray key approves nothing. */
export class Question {
  typed = '';
  readonly answer: Promise<boolean>;
  #resolve: (yes: boolean) => void = () => undefined;

  constructor(signal: AbortSignal) {
    this.answer = new Promise((resolve) => (this.#resolve = resolve));
    signal.addEventListener('abort', () => this.#resolve(false));
  }

  key(key: string): void {
    if (matchesKey(key, 'enter')) this.#resolve(isYes(this.typed));
    else if (matchesKey(key, 'escape') || matchesKey(key, 'ctrl+d')) this.#resolve(false);
    else if (matchesKey(key, 'backspace')) this.typed = this.typed.slice(0, -1);
    else if (/^\P{C}$/u.test(key)) this.typed += key;
  }
}
