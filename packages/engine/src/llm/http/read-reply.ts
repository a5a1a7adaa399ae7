import type { ReplyEnd, ReplyEvent } from '../backend.ts';
import { classifyError } from '../classify-error.ts';
import { ProviderFailure } from '../failure.ts';
import { isObject, parseJson, type JsonObject } from '../json-values.ts';
import { Exchange, type Route } from './exchange.ts';

/** Puts one reply together from its pieces. */
export interface ReplyReader {
  /** Takes one event of a stream, and returns the text that it adds. Undefined: it only keeps the connection alive. */
  readEvent(event: JsonObject): string | undefined;
  /** Takes the whole reply of a server that does not stream, and returns its text. */
  readDocument(document: JsonObject): string;
  /** The server has said why the answer ended. A stream that stops before that was cut off. */
  readonly finished: boolean;
  end(): ReplyEnd;
}

/** What differs between the two wire formats. */
export interface Wire {
  post(options: Exchange['clientOptions']): Promise<Response>;
  events(response: Response): AsyncIterable<{ event: string | null; data: string }>;
  reader: ReplyReader;
}

export async function* readReply(
  route: Route,
  wire: Wire,
  signal: AbortSignal | undefined,
): AsyncGenerator<ReplyEvent> {
  const exchange = new Exchange(route, signal);
  try {
    const response = await wire.post(exchange.clientOptions);
    if (exchange.isDocument) yield { type: 'text', text: wire.reader.readDocument(payload(await response.text())) };
    else yield* readStream(exchange, wire, response);
    yield wire.reader.end();
  } catch (error) {
    throw exchange.causeOf(error);
  } finally {
    exchange.close();
  }
}

async function* readStream(exchange: Exchange, wire: Wire, response: Response): AsyncGenerator<ReplyEvent> {
  for await (const { event, data } of wire.events(response)) {
    if (event === 'error') throw classifyError(data);
    if (data.trim() === '' || event === 'ping') continue;
    // The connection may stay open after the last event.
    if (data.startsWith('[DONE]') || event === 'message_stop') return;
    const text = wire.reader.readEvent(payload(data));
    if (text !== undefined) exchange.noteProgress();
    if (text) yield { type: 'text', text };
  }
  if (!wire.reader.finished) throw new ProviderFailure('disconnected');
}

function payload(json: string): JsonObject {
  const value = parseJson(json);
  if (!isObject(value)) throw new ProviderFailure('bad-response', 'it is not a JSON object.');
  if (value.error || value.object === 'error') throw classifyError(json);
  return value;
}
