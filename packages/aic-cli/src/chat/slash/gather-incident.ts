import { diagnoseWithChanges } from '@aic/engine/diagnostics/compare/recent-changes';
import type { Diagnosis } from '@aic/engine/diagnostics/diagnose';
import { evidenceMarkdown } from '@aic/engine/diagnostics/report/evidence';
import type { ToolRecord } from '@aic/plugin-sdk';
import type { ChatSession } from '../chat-session.ts';
import { runProbes } from './evidence.ts';

const RECENT_RECORDS = 10;
const LINES_EACH = 30;

/** A diagnosis of the host, whose evidence also holds this chat's last tool calls and the repository's state. */
export async function gatherIncident(session: ChatSession, signal: AbortSignal): Promise<Diagnosis> {
  const diagnosis = await diagnoseWithChanges(session.services, { signal });
  const git = diagnosis.probes.some(({ id }) => id === 'git') ? [] : await runProbes(session, ['git'], signal);
  // Its own earlier output would only repeat the rest.
  const records = session.conversation.records.filter(({ tool }) => tool !== '/incident').slice(-RECENT_RECORDS);
  const sections = [...records.map(recordSection), evidenceMarkdown(git), diagnosis.evidence];
  return { ...diagnosis, evidence: sections.filter(Boolean).join('\n') };
}

/** Indented, so that no line of it can pose as a heading. */
function recordSection({ seq, at, tool, summary, status, output }: ToolRecord): string {
  const lines = output.split('\n');
  const more = lines.length > LINES_EACH ? [`… ${lines.length - LINES_EACH} more lines`] : [];
  const body = [...`${tool} ${summary}`.split('\n'), ...lines.slice(0, LINES_EACH), ...more];
  return `## tool call ${seq} (${status}, ${at})\n\n${body.map((line) => `    ${line}\n`).join('')}`;
}
