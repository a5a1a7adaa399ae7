import type { SlashCommand } from '@aic/plugin-sdk';
import type { ChatSession } from '../chat-session.ts';

/** A slash command as the chat holds it. aic's own reach the whole session, as its other commands reach the engine. */
export interface ChatCommand extends Omit<SlashCommand, 'run' | 'complete'> {
  complete?(words: readonly string[], session: ChatSession): readonly string[] | Promise<readonly string[]>;
  /** The lines that it returns are shown as they are, so they must be fit for the terminal. */
  run(args: string, session: ChatSession, signal: AbortSignal): readonly string[] | Promise<readonly string[]>;
}
