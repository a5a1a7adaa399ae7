import { isLocal } from './endpoint.ts';

const OLLAMA_PORT = '11434';
const OLLAMA_TAG = /^[^/:]+:[^/:]+$/;
const SMALL_WINDOW = 4096;
const UNKNOWN_WINDOW = 8192;
const HOSTED_WINDOWS: [model: RegExp, tokens: number][] = [
  [/(^|[/.])claude-/, 200_000],
  [/(^|\/)(gpt-4o|gpt-4\.1|gpt-4-turbo|gpt-5|o[134]\b|gemini-)/, 128_000],
  [/^(llama-3\.3-70b-versatile|llama-3\.1-8b-instant)$/, 128_000],
  [/^deepseek-(chat|reasoner)$/, 64_000],
];

/**
 * The window of a model whose `context_tokens` is not set. It errs on the small side: Ollama cuts a prompt to its own
 * setting without a word, whatever the model could take.
 */
export function defaultContextTokens(name: string, url: URL, model: string): number {
  if (url.port === OLLAMA_PORT || /ollama/i.test(`${name} ${url.hostname}`)) return SMALL_WINDOW;
  const hosted = HOSTED_WINDOWS.find(([pattern]) => pattern.test(model))?.[1];
  return hosted ?? (isLocal(url) || OLLAMA_TAG.test(model) ? SMALL_WINDOW : UNKNOWN_WINDOW);
}
