import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import type { Model, ModelRequest } from './model.ts';

/** The whole answer, safe to show, for a caller that does not stream. */
export async function complete(model: Model, request: Omit<ModelRequest, 'tools'>): Promise<string> {
  let answer = '';
  for await (const event of model.stream(request)) if (event.type === 'text') answer += event.text;
  return stripEscapes(answer).trim();
}
