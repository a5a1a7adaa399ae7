import { Anthropic } from '@anthropic-ai/sdk';
import { Stream } from '@anthropic-ai/sdk/core/streaming';
import type { Backend } from '../backend.ts';
import type { Route } from '../http/exchange.ts';
import { readReply } from '../http/read-reply.ts';
import { AnthropicReader } from './anthropic-reader.ts';
import { anthropicRequest } from './anthropic-request.ts';

const API_VERSION = '2023-06-01';
const DEFAULT_MAX_TOKENS = 4096;
const OUTPUT_LIMIT = /max_tokens: \d+ > (\d+)/;

export function anthropicBackend({ provider, env, headers }: Route): Backend {
  const route = { provider, env, headers: { 'anthropic-version': API_VERSION, ...headers } };
  let outputLimit = Infinity;
  let takesTemperature = true;

  return {
    send(request) {
      const body = anthropicRequest(provider.model, {
        ...request,
        maxTokens: Math.min(request.maxTokens ?? DEFAULT_MAX_TOKENS, outputLimit),
        temperature: takesTemperature ? request.temperature : undefined,
      });
      return readReply(
        route,
        {
          // `messages.create` would print its own warnings about old models into the user's terminal.
          post: (options) => new Anthropic(options).post('/v1/messages', { body }).asResponse(),
          events: (response) => Stream.rawEvents(response),
          reader: new AnthropicReader(),
        },
        request.signal,
      );
    },
    adapt({ message }) {
      const limit = Number(OUTPUT_LIMIT.exec(message)?.[1]);
      if (limit > 0 && outputLimit === Infinity) outputLimit = limit;
      else if (takesTemperature && message.includes('temperature')) takesTemperature = false;
      else return false;
      return true;
    },
  };
}
