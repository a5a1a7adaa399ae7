import { OpenAI } from 'openai';
import { _iterSSEMessages as serverSentEvents } from 'openai/core/streaming';
import type { Backend } from '../backend.ts';
import type { Route } from '../http/exchange.ts';
import { readReply } from '../http/read-reply.ts';
import { OpenAiReader } from './openai-reader.ts';
import { openAiRequest, OPTIONAL_PARAMETERS, type Parameter } from './openai-request.ts';

export function openAiBackend(route: Route): Backend {
  const { model, type, url } = route.provider;
  const refused = new Set<Parameter>();
  if (type === 'Groq') refused.add('reasoning_content');
  if (url.host === 'api.openai.com') refused.add('max_tokens');

  return {
    send: (request) =>
      readReply(
        route,
        {
          post: (options) =>
            new OpenAI(options).chat.completions.create(openAiRequest(model, request, refused)).asResponse(),
          // The SDK's parsed stream hides `[DONE]`, which tells a whole answer from one that was cut off.
          events: (response) => serverSentEvents(response, new AbortController()),
          reader: new OpenAiReader(),
        },
        request.signal,
      ),
    adapt({ message }) {
      const named = OPTIONAL_PARAMETERS.find((name) => !refused.has(name) && new RegExp(`\\b${name}\\b`).test(message));
      if (named) refused.add(named);
      return named !== undefined;
    },
  };
}
