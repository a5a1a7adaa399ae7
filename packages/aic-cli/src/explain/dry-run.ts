import { buildPrompt, type Inquiry } from '@aic/engine/explain/model/prompt';
import type { Model } from '@aic/engine/llm/model';
import type { Services } from '@aic/engine/registry/services';

/** The length of a usual answer, for the estimate. */
const ANSWER_TOKENS = 300;

export interface DryRun {
  schema_version: 1;
  /** Null with no provider, as are the model and the timeout. */
  provider: string | null;
  model: string | null;
  prompt_tokens: number;
  estimated_cost_usd: number | null;
  timeout_secs: number | null;
  messages: { role: string; content: string }[];
  /** Those that a chat offers. */
  tools?: { name: string }[];
}

/** The exact request, which is not sent. With no provider, it is what one with a large window would get. */
export async function previewRequest(services: Services, model: Model | undefined, inquiry: Inquiry): Promise<DryRun> {
  const { messages, tokens } = await buildPrompt(services, inquiry, model?.contextTokens ?? Infinity);
  return dryRunOf(model, messages, tokens);
}

export function dryRunOf(model: Model | undefined, messages: DryRun['messages'], tokens: number): DryRun {
  return {
    schema_version: 1,
    provider: model?.provider ?? null,
    model: model?.model ?? null,
    prompt_tokens: tokens,
    estimated_cost_usd: model?.estimateCost(tokens, ANSWER_TOKENS) ?? null,
    timeout_secs: model?.timeoutSecs ?? null,
    messages,
  };
}

export function renderDryRun(preview: DryRun): string[] {
  return [
    ...preview.messages.flatMap(({ role, content }) => [`--- ${role} ---`, content, '']),
    ...(preview.tools?.length ? [`Tools:    ${preview.tools.map(({ name }) => name).join(', ')}`] : []),
    `Prompt:   about ${preview.prompt_tokens} tokens`,
    ...describeProvider(preview),
    'Nothing was sent.',
  ];
}

function describeProvider({ provider, model, estimated_cost_usd: cost, timeout_secs }: DryRun): string[] {
  if (provider === null) return ['Provider: none is configured ("aic config" sets one up)'];
  return [
    `Provider: ${provider} (${String(model)})`,
    `Cost:     ${cost === null ? 'unknown, since this model has no prices in the config' : `about $${cost.toFixed(4)}`}`,
    `Timeout:  ${String(timeout_secs)} s`,
  ];
}
