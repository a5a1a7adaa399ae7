import type { Host } from '@aic/plugin-sdk';
import type { AuditLog } from '../audit/audit-log.ts';
import type { Context } from '../config/context.ts';
import type { Redactor } from '../redact/redactor.ts';
import type { Registry } from './registry.ts';
import type { PromptUsage, Usage } from './usage.ts';

/** What the upper folders of the engine are handed. */
export interface Services extends Context {
  readonly redactor: Redactor;
  readonly audit: AuditLog;
  readonly registry: Registry;
  /** This terminal's commands, oldest first. The layers above the engine know where they are. */
  readonly recentCommands: Host['recentCommands'];
  /** Timeline sources are handed a Host, which only the top of the engine can make. */
  readonly timeline: Host['timeline'];
  /** Told of every request before it is sent. It throws to refuse one. */
  readonly onPrompt?: (prompt: PromptUsage) => void;
  /** Told of every request that a model began to answer, also of one that was then cut off. */
  readonly onUsage?: (usage: Usage) => Promise<void>;
}
