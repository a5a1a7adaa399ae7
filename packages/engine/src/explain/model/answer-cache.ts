import { hash } from 'node:crypto';
import { join } from 'node:path';
import { systemReason } from '../../config/system-error.ts';
import type { Model } from '../../llm/model.ts';
import type { Services } from '../../registry/services.ts';
import { readFresh, writeExpiring } from '../../store/expiring-files.ts';
import type { Prompt } from './prompt.ts';

/** The file for one request's answer. The prompt holds the command, its output, the cited source and the language. */
export function cacheFile({ paths, config, cwd }: Services, { provider, model }: Model, { messages }: Prompt): string {
  const key = JSON.stringify([provider, config.llm?.providers?.[provider]?.endpoint, model, cwd, messages]);
  return join(paths.cache, 'answers', `${hash('sha256', key)}.json`);
}

export function readAnswer(file: string): string | undefined {
  const { answer } = (readFresh(file) ?? {}) as { answer?: unknown };
  return typeof answer === 'string' ? answer : undefined;
}

export function keepAnswer({ redactor, warn }: Services, file: string, answer: string): void {
  if (!redactor.enabled) return;
  try {
    writeExpiring(file, { answer: redactor.redact(answer) });
  } catch (error) {
    warn(`The answer could not be cached: ${systemReason(error)}.`);
  }
}
