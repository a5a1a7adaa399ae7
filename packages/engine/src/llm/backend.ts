import type { ProviderFailure } from './failure.ts';
import type { Finish, ModelRequest, ToolCall } from './model.ts';

export interface ReplyEnd {
  type: 'end';
  /** The answer reached its token limit. */
  truncated: boolean;
  toolCalls: ToolCall[];
  inputTokens?: number;
  outputTokens?: number;
  replay?: unknown;
}

export type ReplyEvent = { type: 'text'; text: string } | ReplyEnd;

/** One way of talking to a provider. Retries, limits and records are the same for all, and are not its job. */
export interface Backend {
  /** One try. It ends with an `end` event, or throws a ProviderFailure. */
  send(request: ModelRequest): AsyncIterable<ReplyEvent>;
  /** Leaves out or changes, from now on, whatever the provider refused. False if there is nothing to change. */
  adapt?(failure: ProviderFailure): boolean;
}

/** Goes by what is there, since some servers say `stop` after tool calls. */
export function finishOf({ truncated, toolCalls }: ReplyEnd): Finish {
  if (truncated) return 'length';
  return toolCalls.length > 0 ? 'tool-calls' : 'stop';
}
