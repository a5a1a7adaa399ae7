import type { Host } from './host.ts';
import type { Redacted } from './redacted.ts';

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
  /** No chat is offered it: it is only for a `Host.openTools` that names it. */
  unlisted?: boolean;
  /** 30 unless given. */
  timeoutSecs?: number;
  run(input: Readonly<Input>, context: ToolContext): string | ToolOutput | Promise<string | ToolOutput>;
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
  command(input: Readonly<Input>): CommandRequest;
}

/**
 * Tools that are known only at run time, such as an MCP server's. Each definition is pinned when first seen. One that
 * has changed since asks before it runs, whatever its `effect`, until the user accepts it.
 */
export interface ToolSource {
  name: string;
  /** How long a chat's first question waits for it: 5 unless given. Tools that come later join the chat then. */
  waitSecs?: number;
  discover(context: DiscoveryContext): Promise<readonly FunctionTool[]>;
}

export interface DiscoveryContext extends ToolContext {
  /** Aborted when the chat closes, which is the time to end connections and programs. */
  readonly closed: AbortSignal;
}

/** Sources that the config names. None waits for another, or fails with it. */
export interface ToolSourceGroup {
  name: string;
  sources(host: Host): readonly ToolSource[];
}

export type Tool = FunctionTool | CommandTool | ToolSource | ToolSourceGroup;

/** The definitions of discovered tools, as they were first seen or last accepted. */
export interface ToolPins {
  /** Pins the tools that are new, and returns the names of those that differ from their pins. */
  findChanged(tools: readonly ToolDescription[]): Promise<string[]>;
  /** Only on the user's word. It is audited. */
  accept(tool: ToolDescription): Promise<void>;
}

/** Tools for a caller that is not a chat. A call takes the path of a model's, but one that needs a yes or changes anything is denied. */
export interface OpenTools {
  readonly descriptions: readonly ToolDescription[];
  /** Whatever happens to the call is a result. It rejects only when `signal` is aborted. */
  call(name: string, input: unknown, signal?: AbortSignal): Promise<ToolAnswer>;
}

export interface ToolAnswer {
  /** `ok` if it ran to its end, whatever a command's exit code. */
  status: string;
  text: Redacted;
  /** Its id in the audit log. */
  corr: string;
}
