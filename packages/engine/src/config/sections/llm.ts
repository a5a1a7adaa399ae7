import type { Static } from '@sinclair/typebox';
import { amount, count, named, oneOf, seconds, secret, table, text, texts } from './parts.ts';

const provider = table({
  provider_type: oneOf('OpenAiCompatible', 'Groq', 'Anthropic', 'CliBackend'),
  endpoint: text,
  api_key: secret,
  model: text,
  context_tokens: count,
  headers: named(secret),
  cli_path: text,
  cli_args: texts,
  input_price_per_million: amount,
  output_price_per_million: amount,
});

export const llm = table({
  default_provider: text,
  lang: text,
  connect_timeout_secs: seconds,
  request_timeout_secs: seconds,
  providers: named(provider),
});

export type ProviderConfig = Static<typeof provider>;
