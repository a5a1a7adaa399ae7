import type { Redacted } from '@aic/plugin-sdk';
import type { Usage } from '../registry/usage.ts';

export interface ToolDefinition {
  /** Any name: one that providers refuse is mapped on the way out and back. */
  name: string;
  description: string;
  /** A JSON Schema for an object. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** Undefined if the arguments were cut short or are no JSON object: answer the call with an error, and do not run it. */
  input: Record<string, unknown> | undefined;
}

/** What a provider wants back with an assistant message, such as signed reasoning. It is JSON, so a chat can be saved. */
export interface Replay {
  /** The provider and model that made it. No other is sent it. */
  origin: string;
  data: unknown;
}

export interface AssistantMessage {
  role: 'assistant';
  content: Redacted;
  toolCalls?: ToolCall[];
  replay?: Replay;
}

export interface ToolMessage {
  role: 'tool';
  toolCallId: string;
  content: Redacted;
  isError?: boolean;
}

export type Message = { role: 'system' | 'user'; content: Redacted } | AssistantMessage | ToolMessage;

export interface ModelRequest {
  /** What the usage is booked under, such as `explain` or `chat`. */
  feature: string;
  messages: Message[];
  tools?: ToolDefinition[];
  maxTokens?: number;
  temperature?: number;
  /** Aborting ends the request, and the stream throws the signal's reason. */
  signal?: AbortSignal;
}

export type Finish = 'stop' | 'length' | 'tool-calls';

/** Text comes as the model wrote it: strip escapes before showing it. Tool calls come whole, just before `done`. */
export type StreamEvent =
  | { type: 'text'; text: string }
  | { type: 'tool-call'; call: ToolCall }
  | { type: 'done'; finish: Finish; usage: Usage; replay?: Replay };

export interface Model {
  /** Its name in the config. */
  readonly provider: string;
  readonly model: string;
  /** The window that the prompt and the answer share. */
  readonly contextTokens: number;
  readonly timeoutSecs: number;
  /** False for a CLI backend. Another provider may still refuse tools when it is sent them. */
  readonly takesTools: boolean;
  /** In US dollars; null where the prices are not known. */
  estimateCost(promptTokens: number, outputTokens: number): number | null;
  /**
   * Ends with `done`, or throws an AicError. Two codes ask the caller to try something else:
   * `llm.context-overflow` (send less) and `llm.tools-unsupported` (send no tools).
   */
  stream(request: ModelRequest): AsyncIterable<StreamEvent>;
}
