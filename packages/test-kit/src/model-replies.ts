import type { ServerResponse } from 'node:http';

export type WireFormat = 'openai' | 'anthropic';

/** A model's answer, which the server sends in the format that it was asked in. */
export interface Answer {
  /** A list is sent piece by piece; a string is split after each space. */
  text?: string | string[];
  /** `input` as a string is sent as it is, for arguments that are broken. */
  toolCalls?: { id?: string; name: string; input: object | string }[];
  /** The answer reached its token limit. */
  truncated?: boolean;
  /** 100 and 20 unless given; null reports none. */
  usage?: { input: number; output: number } | null;
  /** After the text, `cut` ends the response and `stall` goes silent. */
  fault?: 'cut' | 'stall';
  /** One JSON document, as from a server that ignores `stream`. */
  plain?: boolean;
}

/** A server-sent event: an object is sent as data, under its `type` if it has one, and a string as it is. */
export type RawEvent = Record<string, unknown> | string;

export function sendEvents(response: ServerResponse, events: readonly RawEvent[]): void {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if (typeof event === 'string') response.write(`${event}\n\n`);
    else
      response.write(
        `${typeof event.type === 'string' ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
      );
  }
}

export function sendAnswer(response: ServerResponse, format: WireFormat, answer: Answer): void {
  const { text = [], toolCalls = [], truncated = false, usage = { input: 100, output: 20 } } = answer;
  const pieces = typeof text === 'string' ? text.split(/(?<= )/) : text;
  const calls = toolCalls.map(({ id, name, input }, index) => ({
    id: id ?? `call_${index + 1}`,
    name,
    json: typeof input === 'string' ? input : JSON.stringify(input),
  }));
  const { opening, closing, document } = (format === 'openai' ? asOpenAi : asAnthropic)({
    pieces,
    calls,
    truncated,
    usage,
  });
  if (answer.plain) {
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(document()));
    return;
  }
  sendEvents(response, answer.fault ? opening : [...opening, ...closing]);
  if (answer.fault !== 'stall') response.end();
}

interface Parts {
  pieces: string[];
  calls: { id: string; name: string; json: string }[];
  truncated: boolean;
  usage: { input: number; output: number } | null;
}

interface Rendered {
  opening: RawEvent[];
  closing: RawEvent[];
  document: () => object;
}

function asOpenAi({ pieces, calls, truncated, usage }: Parts): Rendered {
  const finish_reason = truncated ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
  const counts = usage && { prompt_tokens: usage.input, completion_tokens: usage.output };
  const chunk = (delta: object, rest = {}): RawEvent => ({ choices: [{ index: 0, delta, ...rest }] });
  const tool_calls = calls.map(({ id, name, json }) => ({ id, type: 'function', function: { name, arguments: json } }));
  const message = { role: 'assistant', content: pieces.join(''), tool_calls };
  return {
    opening: [chunk({ role: 'assistant', content: '' }), ...pieces.map((content) => chunk({ content }))],
    closing: [
      ...calls.flatMap(({ id, name, json }, index) => [
        chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
        ...halves(json).map((half) => chunk({ tool_calls: [{ index, function: { arguments: half } }] })),
      ]),
      chunk({}, { finish_reason }),
      { choices: [], usage: counts },
      'data: [DONE]',
    ],
    document: () => ({ choices: [{ index: 0, message, finish_reason }], usage: counts }),
  };
}

function asAnthropic({ pieces, calls, truncated, usage }: Parts): Rendered {
  const stop_reason = truncated ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
  const start = (index: number, content_block: object): RawEvent => ({
    type: 'content_block_start',
    index,
    content_block,
  });
  const add = (index: number, delta: object): RawEvent => ({ type: 'content_block_delta', index, delta });
  return {
    opening: [
      { type: 'message_start', message: { role: 'assistant', content: [], usage: { input_tokens: usage?.input } } },
      start(0, { type: 'text', text: '' }),
      { type: 'ping' },
      ...pieces.map((text) => add(0, { type: 'text_delta', text })),
    ],
    closing: [
      { type: 'content_block_stop', index: 0 },
      ...calls.flatMap(({ id, name, json }, index) => [
        start(index + 1, { type: 'tool_use', id, name, input: {} }),
        ...halves(json).map((partial_json) => add(index + 1, { type: 'input_json_delta', partial_json })),
        { type: 'content_block_stop', index: index + 1 },
      ]),
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: usage?.output } },
      { type: 'message_stop' },
    ],
    document: () => ({
      type: 'message',
      content: [
        { type: 'text', text: pieces.join('') },
        ...calls.map(({ id, name, json }) => ({ type: 'tool_use', id, name, input: JSON.parse(json) as unknown })),
      ],
      stop_reason,
      usage: { input_tokens: usage?.input, output_tokens: usage?.output },
    }),
  };
}

function halves(text: string): string[] {
  return [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
}
