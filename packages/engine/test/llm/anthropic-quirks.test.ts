import { expect } from 'chai';
import { refusal, TOOLS, useServers } from './asking.ts';

const start = (index, content_block) => ({ type: 'content_block_start', index, content_block });
const add = (index, delta) => ({ type: 'content_block_delta', index, delta });
const stop = (stop_reason) => ({
  type: 'message_delta',
  delta: { stop_reason },
  usage: { input_tokens: null, output_tokens: 9 },
});

describe('Anthropic', () => {
  const serve = useServers();

  it('hides signed thinking, sends it back, and counts cached input', async () => {
    const events = [
      { type: 'message_start', message: { usage: { input_tokens: 5, cache_read_input_tokens: 30, output_tokens: 1 } } },
      start(0, { type: 'thinking', thinking: '' }),
      add(0, { type: 'thinking_delta', thinking: 'Hmm.' }),
      add(0, { type: 'signature_delta', signature: 'c2ln' }),
      start(1, { type: 'tool_use', id: 'a', name: 'grep', input: {} }),
      stop('tool_use'),
    ];
    const { ask, requests } = await serve('anthropic', { events }, { text: [] });
    const { text, calls, replay, usage } = await ask({ tools: TOOLS });
    expect([text, usage.inputTokens, usage.outputTokens]).to.deep.equal(['', 35, 9]);

    const messages = [
      { role: 'user', content: 'Why?' },
      { role: 'assistant', content: '', toolCalls: calls, replay },
      { role: 'tool', toolCallId: 'a', content: 'nothing' },
    ];
    expect((await ask({ messages, tools: TOOLS })).finish).to.equal('stop');
    expect(requests[1].body.messages[1].content).to.deep.equal([
      { type: 'thinking', thinking: 'Hmm.', signature: 'c2ln' },
      { type: 'tool_use', id: 'a', name: 'grep', input: {} },
    ]);
  });

  it('tries again when it is overloaded inside a 200 stream', async () => {
    const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
    const { ask } = await serve('anthropic', { events: [overloaded] }, 'Fine.');
    expect((await ask()).text).to.equal('Fine.');
  });

  it("lowers max_tokens to the model's limit", async () => {
    const tooMany = refusal(400, 'max_tokens: 9000 > 8192, which is the maximum allowed number of output tokens');
    const { ask, requests } = await serve('anthropic', tooMany, 'Fine.');
    await ask({ maxTokens: 9000 });
    expect(requests.map(({ body }) => body.max_tokens)).to.deep.equal([9000, 8192]);
  });

  it('reports a refusal', async () => {
    const { failure } = await serve('anthropic', { events: [stop('refusal')] });
    expect((await failure()).code).to.equal('llm.filtered');
  });
});
