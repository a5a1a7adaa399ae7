import { buildPrompt, type Inquiry } from '@aic/engine/explain/model/prompt';
import type { Model } from '@aic/engine/llm/model';
import type { Services } from '@aic/engine/registry/services';

/** The length of a usual answer, for the estimate. */
const ANSWER_TOKENS = 300;

export interface DryRun {
  schema_version: 1;
  provider: string;
  model: string;
  prompt_tokens: number;
  estimated_cost_usd: number | null;
  timeout_secs: number;
  messages: { role: string; content: string }[];
  /** Those that a chat offers. */
  tools?: { name: string }[];
}

/** The exact request, which is not sent. */
export async function previewRequest(services: Services, model: Model, inquiry: Inquiry): Promise<DryRun> {
  const { messages, tokens } = await buildPrompt(services, inquiry, model.contextTokens);
  return dryRunOf(model, messages, tokens);
}

export function dryRunOf(model: Model, messages: DryRun['messages'], tokens: number): DryRun {
  return {
    schema_version: 1,
    provider: model.provider,
    model: model.model,
    prompt_tokens: tokens,
    estimated_cost_usd: model.estimateCost(tokens, ANSWER_TOKENS),
    timeout_secs: model.timeoutSecs,
    messages,
  };
}

export function renderDryRun(preview: DryRun): string[] {
  const cost = preview.estimated_cost_usd;
  return [
    ...preview.messages.flatMap(({ role, content }) => [`--- ${role} ---`, content, '']),
    ...(preview.tools ? [`Tools:    ${preview.tools.map(({ name }) => name).join(', ')}`] : []),
    `Provider: ${preview.provider} (${preview.model})`,
    `Prompt:   about ${preview.prompt_tokens} tokens`,
    `Cost:     ${cost === null ? 'unknown, since this model has no prices in the config' : `about $${cost.toFixed(4)}`}`,
    `Timeout:  ${preview.timeout_secs} s`,
    'Nothing was sent.',
  ];
}
