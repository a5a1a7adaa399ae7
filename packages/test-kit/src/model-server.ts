import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { objectOf, parseJson, type JsonObject } from '@aic/engine/llm/json-values';
import { sendAnswer, sendEvents, type Answer, type RawEvent, type WireFormat } from './model-replies.ts';
import { promptText, requestProblems } from './model-request-checks.ts';

export const MODEL_KEY = 'scripted-model-key-0123456789';

export interface RecordedRequest {
  format: WireFormat;
  /** The path and query. */
  url: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: JsonObject;
  /** The text of the system prompt and of every message. */
  prompt: string;
  /** What the hosted API would have refused. Such a request is answered with a 400. */
  problems: string[];
}

export type Reply =
  | string
  | Answer
  | { status: number; body?: string | object; headers?: Record<string, string> }
  | { events: RawEvent[] }
  /** Decides on seeing the request. It may answer through `response` itself, or never, and return undefined. */
  | ((request: RecordedRequest, response: ServerResponse) => Reply | undefined);

export interface ModelServer {
  /** `http://127.0.0.1:PORT` */
  url: string;
  requests: RecordedRequest[];
  /** Replaces the replies that are still to come. */
  script(...replies: Reply[]): void;
  /** A `config.toml` whose only provider, `scripted`, is this server. `settings` are further lines of its table. */
  config(format?: WireFormat, settings?: string): string;
  close(): Promise<void>;
}

/** A loopback server that speaks both wire formats. Each request gets the next reply, and the last one repeats. */
export async function startModelServer(...replies: Reply[]): Promise<ModelServer> {
  const requests: RecordedRequest[] = [];
  const server = createServer((incoming, response) => {
    record(incoming).then(
      (request) => {
        requests.push(request);
        const error = { type: 'invalid_request_error', message: request.problems.join('; ') };
        if (request.problems.length > 0) send({ status: 400, body: { error } }, request, response);
        else send((replies.length > 1 ? replies.shift() : replies[0]) ?? 'A scripted answer.', request, response);
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    script: (...next) => void (replies = next),
    config: (format = 'openai', settings = '') => configFor(url, format, settings),
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

async function record(incoming: IncomingMessage): Promise<RecordedRequest> {
  const { url = '', headers } = incoming;
  const raw = await text(incoming);
  const body = objectOf(parseJson(raw));
  const format = url.includes('/messages') ? 'anthropic' : 'openai';
  const problems = [...requestProblems(format, headers, body)];
  return { format, url, headers, raw, body, prompt: promptText(body), problems };
}

function send(reply: Reply | undefined, request: RecordedRequest, response: ServerResponse): void {
  if (reply === undefined) return;
  if (typeof reply === 'function') send(reply(request, response), request, response);
  else if (typeof reply === 'string') sendAnswer(response, request.format, { text: reply });
  else if ('events' in reply) {
    sendEvents(response, reply.events);
    response.end();
  } else if ('status' in reply) {
    const { status, headers, body = { error: { message: 'A scripted failure.' } } } = reply;
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  } else sendAnswer(response, request.format, reply);
}

function configFor(url: string, format: WireFormat, settings: string): string {
  const [type, path, model] =
    format === 'openai'
      ? ['OpenAiCompatible', '/v1/chat/completions', 'gpt-4o']
      : ['Anthropic', '/v1/messages', 'claude-sonnet-4-6'];
  return `[llm.providers.scripted]
provider_type = "${type}"
endpoint = "${url}${path}"
api_key = "${MODEL_KEY}"
model = "${model}"
${settings}
`;
}
