import type { Services } from '../registry/services.ts';
import { complete } from './complete.ts';
import type { Model } from './model.ts';

/** Asks the model for one word, by the same path as any request. Throws what a real request would. */
export async function testConnection({ redactor }: Services, model: Model, signal?: AbortSignal): Promise<void> {
  // No token limit: a reasoning model would spend a small one on thinking, and seem broken.
  const content = redactor.redact('This is a connection test. Reply with the one word: ok');
  await complete(model, { feature: 'connection-test', messages: [{ role: 'user', content }], signal });
}
