import type { ToolResult } from './tool-result.ts';

/** The answers of this turn, by call. */
export class Repeats {
  readonly #answers = new Map<string, Promise<ToolResult>>();

  find(call: string): Promise<ToolResult> | undefined {
    return this.#answers.get(call);
  }

  /** Kept from its start, for an identical call that is made in parallel. */
  async keep(call: string, answer: Promise<ToolResult>): Promise<ToolResult> {
    this.#answers.set(call, answer);
    let lasting = false;
    try {
      const result = await answer;
      lasting = result.status !== 'paused';
      return result;
    } finally {
      if (!lasting) this.#answers.delete(call);
    }
  }

  /** After a change, looking again is how the model learns whether it worked. */
  forgetAllBut(call?: string): void {
    for (const key of this.#answers.keys()) if (key !== call) this.#answers.delete(key);
  }
}
