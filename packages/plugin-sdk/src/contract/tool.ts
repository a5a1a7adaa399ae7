import type { Host } from './host.ts';

/** Arguments that have passed the tool's schema, with the aliases of this chat turned back into their values. */
export type ToolInput = Record<string, unknown>;

export interface ToolContext {
  readonly host: Host;
  /** Fixed when the chat starts. */
  readonly workspace: string;
  /** Aborted by Ctrl-C, and when the time is up. */
  readonly signal: AbortSignal;
}

export interface ToolOutput {
  /** aic redacts and caps it. */
  text: string;
  isError?: boolean;
}

/** What the model is told of a tool. */
export interface ToolDescription {
  name: string;
  description: string;
  /** A JSON Schema for an object. */
  parameters: Record<string, unknown>;
}

/** A tool that is code. It starts no program: a `CommandTool` does that. */
export interface FunctionTool<Input = ToolInput> extends ToolDescription {
  /** A `read` runs unasked. A `change` asks each time, and is not offered in a read-only chat. */
  effect: 'read' | 'change';
  /** Its arguments go to a server or over the network, so the user is asked before one holds the value of an alias. */
  external?: boolean;
  /** Whether the model is offered it, for a tool that needs settings. Always, unless given. */
  isOffered?(host: Host): boolean;
  /** 30 unless given. */
  timeoutSecs?: number;
  run(input: Input, context: ToolContext): string | ToolOutput | Promise<string | ToolOutput>;
}

export interface CommandRequest {
  /** Classified like any other line, and run with no shell. */
  line: string;
  /** Relative to the folder that the chat started in. */
  cwd?: string;
  timeoutSecs?: number;
}

/** A tool that is a command line. The policy decides whether it is a read or a change. */
export interface CommandTool<Input = ToolInput> extends ToolDescription {
  command(input: Input): CommandRequest;
}

/**
 * Tools that are known only at run time, such as an MCP server's. Each definition is pinned when first seen. One that
 * has changed since asks before it runs, whatever its `effect`, until the user accepts it.
 */
export interface ToolSource {
  name: string;
  discover(context: ToolContext): Promise<readonly FunctionTool[]>;
}

export type Tool = FunctionTool | CommandTool | ToolSource;
