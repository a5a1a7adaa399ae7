import { expect } from 'chai';
import fc from 'fast-check';
import { OpenAiReader } from '@aic/engine/llm/openai/openai-reader';
import { sendEvents } from '@aic/test-kit/model-replies';
import { chunk, modelWith, refusal, TOOLS, useServers } from './asking.ts';

const DONE = 'data: [DONE]';

describe('OpenAI-compatible servers', () => {
  const serve = useServers();

  describe('tool calls', () => {
    const start = (rest, name, json = '') => ({ ...rest, function: { name, arguments: json } });
    const more = (rest, json) => ({ ...rest, function: { arguments: json } });
    const [a, b] = [{ id: 'a' }, { id: 'b' }];
    const shapes = {
      'no index': [start(a, 'grep'), more({}, '{"n":'), more({}, '1}'), start(b, 'grep', '{"n":2}')],
      'index 0 for all': [
        start({ ...a, index: 0 }, 'grep', '{"n":1}'),
        start({ ...b, index: 0 }, 'grep'),
        more({ index: 0 }, '{"n":2}'),
      ],
      'object arguments': [start(a, 'grep', { n: 1 }), start(b, 'grep', { n: 2 })],
      'no ids': [start({ index: 0 }, 'grep', '{"n":1}'), start({ index: 0 }, 'grep', '{"n":2}')],
      'one id for all': [start({ ...a, index: 0 }, 'grep', '{"n":1}'), start({ ...a, index: 1 }, 'grep', '{"n":2}')],
      'the id and name on every piece': [
        start(a, 'grep', '{"n"'),
        start(a, 'grep', ':1}'),
        start(b, 'grep', '{"n":2}'),
      ],
      'interleaved pieces': [
        start({ ...a, index: 0 }, 'grep'),
        start({ ...b, index: 1 }, 'grep'),
        more({ id: null, index: 0 }, '{"n":1}'),
        more({ id: '', index: 1 }, '{"n":2}'),
      ],
    };
    for (const [shape, deltas] of Object.entries(shapes)) {
      it(`come whole with ${shape}, and a finish reason of stop`, async () => {
        const events = [...deltas.map((delta) => chunk({ tool_calls: [delta] })), chunk({}, 'stop'), DONE];
        const { calls, finish } = await (await serve('openai', { events })).ask({ tools: TOOLS });
        expect(calls.map(({ name, input }) => `${name} ${input.n}`)).to.deep.equal(['grep 1', 'grep 2']);
        expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).to.equal(2);
        expect(finish).to.equal('tool-calls');
      });
    }
  });

  describe('replay', () => {
    const signature = { google: { thought_signature: 'c2ln' } };
    const call = { id: 'a', function: { name: 'grep', arguments: '{}' }, extra_content: signature };
    const events = [
      chunk({ reasoning_content: 'Let me ' }),
      chunk({ reasoning_content: 'look.', tool_calls: [call] }, 'tool_calls'),
    ];
    async function secondTurn(first, second = first) {
      const { calls, replay, text } = await first.ask({ tools: TOOLS });
      expect(text).to.equal('');
      const messages = [
        { role: 'user', content: 'Why?' },
        { role: 'assistant', content: '', toolCalls: calls, replay },
        { role: 'tool', toolCallId: 'a', content: 'nothing' },
      ];
      await second.ask({ messages: JSON.parse(JSON.stringify(messages)), tools: TOOLS });
      return first.requests.at(-1);
    }

    it('sends reasoning_content and extra_content back to the model that made them', async () => {
      const [, assistant] = (await secondTurn(await serve('openai', { events }, 'Fine.'))).body.messages;
      expect(assistant.reasoning_content).to.equal('Let me look.');
      expect(assistant.tool_calls[0].extra_content).to.deep.equal(signature);
    });

    it('sends them to no other', async () => {
      const first = await serve('openai', { events }, 'Fine.');
      const other = modelWith(first.server.config().replace('gpt-4o', 'other'));
      expect((await secondTurn(first, other)).raw).not.to.match(/reasoning_content|extra_content/);
    });

    it('never sends reasoning_content to Groq', async () => {
      const { server, requests } = await serve('openai', { events }, 'Fine.');
      const groq = modelWith(server.config().replace('OpenAiCompatible', 'Groq'));
      expect((await secondTurn({ ...groq, requests })).raw).not.to.include('reasoning_content');
    });

    it('drops reasoning_content when it is refused', async () => {
      const refused = refusal(400, "property 'reasoning_content' is unsupported");
      expect((await secondTurn(await serve('openai', { events }, refused, 'Fine.'))).raw).not.to.include('reasoning_');
    });
  });

  it('passes over comments, chunks with no choices and null fields', async () => {
    const events = [
      ': OPENROUTER PROCESSING',
      { choices: [], prompt_filter_results: [] },
      { choices: null },
      'data:',
      chunk({ content: null, tool_calls: null }),
      chunk({ content: [{ type: 'thinking' }, { type: 'text', text: 'Fine.' }] }, 'stop'),
      { x_groq: { usage: { prompt_tokens: 7, completion_tokens: 3 } } },
    ];
    const { text, usage } = await (await serve('openai', { events })).ask();
    expect(text).to.equal('Fine.');
    expect(usage).to.include({ inputTokens: 7, outputTokens: 3, estimated: false });
  });

  it('ends at [DONE], with no finish reason and the connection still open', async () => {
    const { ask } = await serve('openai', (_, response) => sendEvents(response, [chunk({ content: 'Fine.' }), DONE]));
    expect(await ask()).to.include({ text: 'Fine.', finish: 'stop' });
  });

  const error = { message: 'upstream fell over', code: 502 };
  for (const [where, event] of Object.entries({
    'a chunk': { error },
    'a choice': { choices: [{ delta: {}, finish_reason: 'error', error }] },
    x_groq: { x_groq: { error: error.message } },
    'an error event': `event: error\ndata: ${error.message}`,
  })) {
    it(`fails on an error in ${where} of a 200 stream`, async () => {
      const { failure } = await serve('openai', { events: [chunk({ content: 'Half' }), event, DONE] });
      expect(await failure()).to.include({
        code: 'llm.server-error',
        message: 'Provider "scripted" failed: upstream fell over',
      });
    });
  }

  it('does not take a filtered answer for a whole one', async () => {
    const { failure } = await serve('openai', { events: [chunk({ content: 'Half' }, 'content_filter'), DONE] });
    expect((await failure()).code).to.equal('llm.filtered');
  });

  it('tries again after one fumbled tool call, with the tools', async () => {
    const fumbled = refusal(400, 'Failed to call a function.', { code: 'tool_use_failed' });
    const { ask, requests } = await serve('openai', fumbled, 'Fine.');
    expect((await ask({ tools: TOOLS })).text).to.equal('Fine.');
    expect(requests[1].body.tools).to.have.length(1);
  });

  it('adapts to each refused parameter in turn', async () => {
    const { ask, requests } = await serve(
      'openai',
      refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
      { status: 422, body: { detail: [{ loc: ['body', 'stream_options'], msg: 'Extra inputs are not permitted' }] } },
      refusal(400, 'Your organization must be verified to stream this model.'),
      { text: 'Fine.', plain: true },
    );
    expect((await ask({ maxTokens: 50 })).text).to.equal('Fine.');
    expect(requests.map(({ body }) => Object.keys(body).slice(2).join())).to.deep.equal([
      'max_tokens,stream,stream_options',
      'max_completion_tokens,stream,stream_options',
      'max_completion_tokens,stream',
      'max_completion_tokens',
    ]);
  });

  it('gives up on a refusal that adapting does not mend', async () => {
    const { failure, requests } = await serve('openai', refusal(400, 'bad temperature'));
    expect((await failure({ temperature: 1 })).code).to.equal('llm.rejected');
    expect(requests).to.have.length(2);
  });

  it('reads any JSON in the place of a field without crashing', () => {
    const any = fc.jsonValue({ maxDepth: 2 });
    const call = fc.record({ id: any, index: any, function: fc.oneof(any, fc.record({ name: any, arguments: any })) });
    const delta = fc.record({ content: any, tool_calls: fc.oneof(any, fc.array(call)) });
    fc.assert(
      fc.property(fc.array(fc.oneof(any, delta)), any, (deltas, usage) => {
        const reader = new OpenAiReader();
        for (const each of deltas) expect(reader.readEvent({ ...chunk(each), usage })).to.be.a('string');
        for (const { id } of reader.end().toolCalls) expect(id).not.to.equal('');
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
