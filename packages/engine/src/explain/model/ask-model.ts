import { AicError, isAicError } from '@aic/plugin-sdk';
import type { Model } from '../../llm/model.ts';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import type { Services } from '../../registry/services.ts';
import { showableLines } from '../explain-offline.ts';
import { MAX_EVIDENCE, type Explanation } from '../explanation.ts';
import { rateFixes } from '../rate-fixes.ts';
import { cacheFile, keepAnswer, readAnswer } from './answer-cache.ts';
import { buildPrompt, type Inquiry, type Prompt } from './prompt.ts';
import { readAnswerParts } from './read-answer.ts';

export interface AskOptions {
  useCache: boolean;
  signal?: AbortSignal;
  /** Gets a fresh answer as it is written, still with its aliases and any escapes. */
  onText?: (text: string) => void;
}

/** A model's explanation, from the cache where it can be. */
export async function askModel(
  services: Services,
  model: Model,
  inquiry: Inquiry,
  options: AskOptions,
): Promise<Explanation> {
  const prompt = await buildPrompt(services, inquiry, model.contextTokens);
  const file = cacheFile(services, model, prompt);
  const cached = options.useCache ? readAnswer(file) : undefined;
  if (cached !== undefined) return toExplanation(services, inquiry, cached, 'cache');

  const { text, isWhole } = await request(model, prompt, options).catch(async (error: unknown) => {
    if (!isAicError(error) || error.code !== 'llm.context-overflow') throw error;
    return request(model, await buildPrompt(services, inquiry, Math.floor((prompt.tokens * 2) / 3)), options);
  });
  if (isWhole) keepAnswer(services, file, text);
  else services.warn("The answer was cut short by the model's length limit.");
  return toExplanation(services, inquiry, text, 'model');
}

async function request(
  model: Model,
  { messages, maxAnswerTokens }: Prompt,
  { signal, onText }: AskOptions,
): Promise<{ text: string; isWhole: boolean }> {
  let text = '';
  let isWhole = false;
  for await (const event of model.stream({ feature: 'explain', messages, maxTokens: maxAnswerTokens, signal })) {
    if (event.type === 'done') isWhole = event.finish !== 'length';
    if (event.type !== 'text') continue;
    text += event.text;
    onText?.(event.text);
  }
  if (text.trim() !== '') return { text, isWhole };
  throw new AicError('explain.empty-answer', `${model.provider} gave an empty answer.`, {
    hint: 'Try again, or choose another model.',
  });
}

async function toExplanation(
  services: Services,
  { failure }: Inquiry,
  text: string,
  source: 'model' | 'cache',
): Promise<Explanation> {
  const answer = services.redactor.restore(stripEscapes(text)).trim();
  const { cause, citedLines, fixes } = readAnswerParts(answer);
  // Evidence is always the output's own lines: a citation of a line that is not there is dropped.
  const cited = citedLines.flatMap((number) => failure?.digest.lines.filter(({ line }) => line === number) ?? []);
  const evidence = [
    ...new Map([...cited, ...(failure?.digest.evidence ?? [])].map((line) => [line.line, line])).values(),
  ];
  return {
    source,
    ruleId: null,
    cause,
    evidence: failure ? showableLines(services, failure, evidence.slice(0, MAX_EVIDENCE)) : [],
    fixes: await rateFixes(services, fixes, failure?.record.cwd ?? null),
    answer,
  };
}
