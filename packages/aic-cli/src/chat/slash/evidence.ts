import { randomUUID } from 'node:crypto';
import { isOn } from '@aic/engine/config/switches';
import { systemReason } from '@aic/engine/config/system-error';
import { collectFacts } from '@aic/engine/diagnostics/collect/collect-facts';
import type { ProbeResult } from '@aic/engine/diagnostics/collect/probe-result';
import { presentableResult } from '@aic/engine/diagnostics/report/presentable';
import type { ChatSession } from '../chat-session.ts';
import type { Arguments } from './arguments.ts';

export async function runProbes(
  { services }: ChatSession,
  ids: readonly string[],
  signal: AbortSignal,
): Promise<ProbeResult[]> {
  return (await collectFacts(services, { ids, signal })).map((result) => presentableResult(services, result));
}

/** Makes what a command found a tool record, for `/raw`, `/explain-last` and plugins. The model is not sent it. */
export async function keepEvidence(
  session: ChatSession,
  tool: string,
  summary: string,
  evidence: string,
): Promise<void> {
  const { redactor } = session.services;
  const texts = { summary: redactor.redact(summary), output: redactor.redact(evidence) };
  await session.conversation.addRecord({ tool, corr: randomUUID(), status: 'ok', ...texts });
}

export function wantsAnalysis({ model, services }: ChatSession, { flags }: Arguments): boolean {
  return model !== undefined && !flags.has('raw') && !isOn(services.env, 'AIC_LOCAL_NO_ANALYZE');
}

/** Shows a model's reading of the evidence, from one call with no tools and no history; failing that, the evidence. */
export async function showAnalysis(
  session: ChatSession,
  args: Arguments,
  question: { instructions: string; material: string; signal: AbortSignal },
): Promise<string[]> {
  const { host, model, chat, transcript } = session;
  const analysis =
    wantsAnalysis(session, args) &&
    (await host.askModel({ feature: 'chat', provider: model?.provider, ...question }).catch((error: unknown) => {
      question.signal.throwIfAborted();
      transcript.note(`There is no analysis: ${systemReason(error)}`);
    }));
  if (!analysis) return [host.forTerminal(question.material).trimEnd()];
  chat.printMarkdown(analysis);
  return [];
}
