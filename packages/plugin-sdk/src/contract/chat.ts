import type { Redacted } from './redacted.ts';

/** One tool call of a chat. */
export interface ToolRecord {
  /** From 1. */
  seq: number;
  /** Its id in the audit log. */
  corr: string;
  at: string;
  tool: string;
  /** The command line, or the arguments. */
  summary: Redacted;
  status: string;
  output: Redacted;
}

/** An open chat, as plugins see it. aic strips escapes from whatever they show in it. */
export interface Chat {
  /** Aborted when the chat closes. */
  readonly closed: AbortSignal;
  /** For a plugin's own state in this chat, under keys that start with its name. */
  readonly state: Map<string, unknown>;
  /** Oldest first. */
  toolRecords(): readonly ToolRecord[];
  /** Shows text as it is, above the prompt. */
  print(text: string): void;
  printMarkdown(text: string): void;
  /** A one-line note that was not asked for, such as an alert. `crit` also rings the bell. */
  notify(text: string, severity?: 'info' | 'warn' | 'crit'): void;
  /** Puts a badge at the head of the status bar, or with undefined removes it. */
  setBadge(id: string, text: string | undefined): void;
}
