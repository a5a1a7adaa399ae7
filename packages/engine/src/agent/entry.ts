import type { Redacted, ToolRecord } from '@aic/plugin-sdk';
import type { AssistantMessage, Message } from '../llm/model.ts';
import type { Usage } from '../registry/usage.ts';

/** One thing that happened in a chat. A saved chat is a list of these. */
export type Entry =
  | { type: 'question'; text: Redacted }
  /** Something that aic puts before the model, such as the user's last command. */
  | { type: 'context'; text: Redacted }
  | { type: 'answer'; message: AssistantMessage }
  /** Without a `callId` it was the user's own, and the model is not sent it. */
  | { type: 'result'; record: ToolRecord; callId?: string }
  | { type: 'usage'; usage: Usage };

/** What the model is sent of an entry, if anything. */
export function messageOf(entry: Entry): Message | undefined {
  if (entry.type === 'question' || entry.type === 'context') return { role: 'user', content: entry.text };
  if (entry.type === 'answer') return entry.message;
  if (entry.type === 'usage' || entry.callId === undefined) return undefined;
  const { output, status } = entry.record;
  return { role: 'tool', toolCallId: entry.callId, content: output, isError: status !== 'ok' };
}
