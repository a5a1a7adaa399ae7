import type { IncomingHttpHeaders } from 'node:http';
import { isObject, objectOf, objectsOf, parseJson, textOf, type JsonObject } from '@aic/engine/llm/json-values';
import type { WireFormat } from './model-replies.ts';

const NAME = /^[A-Za-z0-9_-]{1,64}$/;
const LONE_SURROGATE = /\p{Surrogate}/u;

/** What the hosted API would refuse in a request. Local servers and mocks let all of this pass. */
export function* requestProblems(
  format: WireFormat,
  headers: IncomingHttpHeaders,
  body: JsonObject,
): Generator<string> {
  const messages = objectsOf(body.messages);
  if (!textOf(body.model)) yield 'the model is missing';
  if (messages.length === 0) yield 'there are no messages';
  if (Array.isArray(body.tools) && body.tools.length === 0) yield 'the list of tools is empty';
  if (LONE_SURROGATE.test(promptText(body))) yield 'the text holds half of a surrogate pair';
  for (const tool of objectsOf(body.tools)) yield* nameProblems(objectOf(tool.function ?? tool).name);
  yield* format === 'openai' ? openAiProblems(messages) : anthropicProblems(headers, body, messages);
}

/** The text of the system prompt and of every message. */
export function promptText({ system, messages }: JsonObject): string {
  const textsOf = (content: unknown): string[] =>
    typeof content === 'string' ? [content] : objectsOf(content).flatMap((part) => textsOf(part.text ?? part.content));
  return [...textsOf(system), ...textsOf(messages)].join('\n');
}

function* openAiProblems(messages: JsonObject[]): Generator<string> {
  let unanswered = new Set<unknown>();
  for (const message of [...messages, {}]) {
    if (message.role === 'tool') {
      if (!unanswered.delete(message.tool_call_id)) yield 'a tool result answers no call';
      continue;
    }
    if (unanswered.size > 0) yield 'a tool call has no result';
    const calls = objectsOf(message.tool_calls);
    if (message.tool_calls && calls.length === 0) yield 'the list of tool calls is empty';
    for (const { name, arguments: json } of calls.map((call) => objectOf(call.function))) {
      yield* nameProblems(name);
      if (!isObject(parseJson(textOf(json)))) yield "a tool call's arguments are not a JSON object";
    }
    unanswered = new Set(calls.map(({ id }) => id));
  }
}

function* anthropicProblems(headers: IncomingHttpHeaders, body: JsonObject, messages: JsonObject[]): Generator<string> {
  if (!headers['anthropic-version']) yield 'the anthropic-version header is missing';
  if (!Number.isInteger(body.max_tokens)) yield 'the output limit is missing';
  let called: unknown[] = [];
  for (const { role, content } of messages) {
    if (role !== 'user' && role !== 'assistant') yield `${textOf(role)} is not a role`;
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : objectsOf(content);
    if (blocks.length === 0) yield 'a message is empty';
    if (blocks.some(({ type, text }) => type === 'text' && textOf(text).trim() === '')) yield 'a text block is blank';
    const results = blocks.filter(({ type }) => type === 'tool_result');
    const leading = blocks.slice(0, called.length).map((block) => objectOf(block).tool_use_id);
    if (!called.every((id) => leading.includes(id))) yield 'a tool call has no result';
    if (results.length > called.length) yield 'a tool result answers no call';
    const calls = objectsOf(blocks).filter(({ type }) => type === 'tool_use');
    for (const { id, name, input } of calls) {
      yield* [...nameProblems(id), ...nameProblems(name)];
      if (!isObject(input)) yield "a tool call's input is not an object";
    }
    called = calls.map(({ id }) => id);
  }
  if (called.length > 0) yield 'a tool call has no result';
}

function* nameProblems(name: unknown): Generator<string> {
  if (!NAME.test(textOf(name))) yield `"${textOf(name)}" does not match ${NAME.source}`;
}
