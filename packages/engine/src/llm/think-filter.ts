const TAGS = ['think', 'thinking', 'thought'];

/**
 * Drops the `<think>` blocks and blank space that come before an answer, however the stream splits them.
 * Once the answer has begun a tag is just text: the model may be quoting a log.
 */
export class ThinkFilter {
  #held = '';
  #closingTag: string | undefined;
  #answering = false;

  write(text: string): string {
    if (this.#answering) return text;
    this.#held += text;
    while (this.#leaveBlock()) {
      this.#held = this.#held.trimStart();
      const tag = TAGS.find((name) => this.#held.startsWith(`<${name}>`));
      if (tag === undefined) return TAGS.some((name) => `<${name}>`.startsWith(this.#held)) ? '' : this.end();
      this.#closingTag = `</${tag}>`;
    }
    return '';
  }

  /** What was held back because it might have become a tag. */
  end(): string {
    const rest = this.#closingTag === undefined ? this.#held : '';
    this.#held = '';
    this.#answering = true;
    return rest;
  }

  /** False while a block is still open. */
  #leaveBlock(): boolean {
    if (this.#closingTag === undefined) return true;
    const at = this.#held.indexOf(this.#closingTag);
    this.#held = this.#held.slice(at < 0 ? -this.#closingTag.length : at + this.#closingTag.length);
    if (at >= 0) this.#closingTag = undefined;
    return at >= 0;
  }
}
