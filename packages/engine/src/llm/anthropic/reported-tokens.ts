import type { ReplyEnd } from '../backend.ts';
import { countOf, type JsonObject } from '../json-values.ts';

const INPUT_COUNTS = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'];

/** Anthropic counts the cached parts of a prompt apart from the rest. */
export function reportedTokens(usage: JsonObject): Pick<ReplyEnd, 'inputTokens' | 'outputTokens'> {
  const input = INPUT_COUNTS.reduce((sum, key) => sum + (countOf(usage[key]) ?? 0), 0);
  return { inputTokens: countOf(input), outputTokens: countOf(usage.output_tokens) };
}
