import { expect } from 'chai';
import { MODEL_KEY } from '@aic/test-kit/model-server';
import { FORMATS, refusal, TOOLS, useServers } from './asking.ts';

for (const format of FORMATS) {
  describe(`a model on the ${format} format`, () => {
    const serve = useServers();

    it('streams text, then the finish and the usage', async () => {
      const { ask, seen, requests } = await serve(format, { text: ['디스크가 ', 'full.'] });
      await ask({
        messages: [
          { role: 'system', content: 'Be brief.' },
          { role: 'user', content: 'Why?' },
        ],
      });
      expect(seen).to.deep.equal([
        { type: 'text', text: '디스크가 ' },
        { type: 'text', text: 'full.' },
        {
          type: 'done',
          finish: 'stop',
          usage: { inputTokens: 100, outputTokens: 20, estimated: false, costUsd: null },
        },
      ]);
      expect(requests[0].prompt).to.equal('Be brief.\nWhy?');
      expect(requests[0].headers[format === 'openai' ? 'authorization' : 'x-api-key']).to.include(MODEL_KEY);
    });

    for (const plain of [false, true]) {
      it(`reads tool calls from ${plain ? 'a server that ignores stream' : 'a stream'}`, async () => {
        const toolCalls = [
          { id: 'a', name: 'grep', input: { pattern: 'x' } },
          { id: 'b', name: 'grep', input: {} },
        ];
        const { ask } = await serve(format, { text: 'Looking.', toolCalls, plain });
        const answer = await ask({ tools: TOOLS });
        expect(answer).to.deep.include({ text: 'Looking.', calls: toolCalls, finish: 'tool-calls' });
        expect(answer.usage).to.include({ inputTokens: 100, outputTokens: 20 });
      });
    }

    it('maps a tool name that providers refuse, both ways', async () => {
      const tools = [`mesh.${'search'.repeat(20)}`, 'a.b', 'a_b'].map((name) => ({ ...TOOLS[0], name }));
      const { ask } = await serve(format, ({ body }) => ({
        toolCalls: body.tools.map((tool) => ({ name: (tool.function ?? tool).name, input: {} })),
      }));
      expect((await ask({ tools })).calls.map(({ name }) => name)).to.deep.equal(tools.map(({ name }) => name));
    });

    it('marks a tool call that the token limit cut, and replays it with empty arguments', async () => {
      const cut = { toolCalls: [{ name: 'grep', input: '{"pattern":"x' }], truncated: true };
      const { ask } = await serve(format, cut, 'Sorry.');
      const { calls, finish } = await ask({ tools: TOOLS });
      expect([finish, calls[0].input]).to.deep.equal(['length', undefined]);
      const messages = [
        { role: 'user', content: 'Why?' },
        { role: 'assistant', content: '', toolCalls: calls },
        { role: 'tool', toolCallId: calls[0].id, content: 'The arguments were cut short.', isError: true },
      ];
      expect((await ask({ messages, tools: TOOLS })).text).to.equal('Sorry.');
    });

    it('mends a history that was interrupted, trimmed or begun with another provider', async () => {
      const { ask, requests } = await serve(format, 'Fine.');
      const toolCalls = ['functions.grep:0', 'b'].map((id) => ({ id, name: 'mesh.search', input: {} }));
      const messages = [
        { role: 'user', content: 'Why? \ud83d' },
        { role: 'tool', toolCallId: 'dropped', content: 'an orphan' },
        { role: 'assistant', content: ' ' },
        { role: 'assistant', content: '', toolCalls },
        { role: 'user', content: 'Go on.' },
        { role: 'tool', toolCallId: 'b', content: 'a late result' },
      ];
      await ask({ messages, tools: TOOLS });
      expect(requests[0].problems).to.deep.equal([]);
      expect(requests[0].prompt)
        .to.match(/interrupted.*\na late result\nGo on\.$/)
        .and.not.include('orphan');
    });

    it('hides the thinking before an answer', async () => {
      const { ask } = await serve(format, { text: ['\n<thi', 'nk>Hmm.</th', 'ink>\n\nNo <think> tag.'] });
      expect((await ask()).text).to.equal('No <think> tag.');
    });

    it('fails on an answer that is only thinking', async () => {
      const { failure } = await serve(format, { text: '<think>Hmm, and', truncated: true });
      const { code, message } = await failure();
      expect(code).to.equal('llm.empty-answer');
      expect(message).to.include('used up its tokens');
    });

    it('fails on a cut stream, and does not repeat text that is out', async () => {
      const { failure, seen, requests } = await serve(format, { text: ['Half'], fault: 'cut' });
      expect((await failure()).code).to.equal('llm.disconnected');
      expect(seen).to.deep.equal([{ type: 'text', text: 'Half' }]);
      expect(requests).to.have.length(1);
    });

    it('drops a refused temperature, and remembers that', async () => {
      const { ask, requests } = await serve(format, refusal(400, "Unsupported value: 'temperature'"), 'Fine.');
      await ask({ temperature: 0.2 });
      await ask({ temperature: 0.2 });
      expect(requests.map(({ body }) => body.temperature)).to.deep.equal([0.2, undefined, undefined]);
    });
  });
}
