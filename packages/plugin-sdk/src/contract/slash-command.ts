import type { Chat } from './chat.ts';
import type { Host } from './host.ts';
import type { Perhaps } from './perhaps.ts';

/** A line of the chat that starts with `/`. It is never sent to the model, and neither is what it prints. */
export interface SlashCommand {
  /** Without the slash. */
  name: string;
  aliases?: readonly string[];
  /** What follows the name, such as `[on|off|now]`. */
  usage: string;
  summary: string;
  /** Candidates for the word being typed, given the whole words before it. */
  complete?(words: readonly string[], host: Host): readonly string[] | Promise<readonly string[]>;
  /** `args` is the rest of the line as typed. What it returns is shown; an `AicError` is shown with its hint. */
  run(args: string, context: SlashContext): Perhaps<string>;
}

export interface SlashContext {
  readonly host: Host;
  readonly chat: Chat;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
}
