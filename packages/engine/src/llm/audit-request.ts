import type { Services } from '../registry/services.ts';
import type { ModelRequest } from './model.ts';
import type { Provider } from './provider/provider.ts';

/** Records that a request is leaving, with its size and what was redacted from it, and none of its content. */
export async function auditRequest(
  { audit, redactor }: Services,
  provider: Provider,
  { feature, messages, tools = [] }: ModelRequest,
  promptTokens: number,
): Promise<void> {
  const counts = redactor.takeCounts();
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  if (!redactor.enabled) await audit.tryRecord('redact_bypassed', { provider: provider.name, feature });
  if (total > 0) await audit.tryRecord('redaction_applied', { counts, total });
  await audit.tryRecord('model_request', {
    provider: provider.name,
    model: provider.model,
    feature,
    messages: messages.length,
    tools: tools.length,
    bytes: messages.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0),
    estimated_tokens: promptTokens,
    redactions: counts,
  });
}
