import { HistoryFitter } from '@aic/engine/agent/window/history-fitter';
import type { Message } from '@aic/engine/llm/model';
import { estimateRequestTokens, estimateTokens } from '@aic/engine/llm/tokens';
import { expect } from 'chai';
import fc from 'fast-check';
import { calls, chatWith, closeServers, failureOf, FORMATS, tool } from './chatting.ts';

const noise = (lines: number, tag = '') =>
  Array.from({ length: lines }, (_, n) => `${tag} request ${n} served in ${n % 97} ms`);
const LOG = [...noise(300), 'FATAL: connection pool exhausted', ...noise(300)].join('\n');

describe("a chat's window", () => {
  afterEach(closeServers);

  for (const format of FORMATS) {
    it(`works at 4,000 tokens through a long chat, on the ${format} format`, async () => {
      const tools = [tool('log', () => LOG)];
      const { ask, server, engine } = await chatWith([], { format, tools, config: 'context_tokens = 4000' });
      for (let turn = 0; turn < 4; turn++) {
        server.script(calls(['log', { a: 1 }], ['log', { a: 2 }]), calls(['log', { a: 3 }]), noise(60).join('\n'));
        await ask(`Question ${turn}`);
        const { prompt } = server.requests.at(-1)!;
        expect(prompt).to.include(`Question ${turn}`).and.include('pool exhausted').and.include('digest of 601 lines');
      }
      for (const { prompt, body, problems } of server.requests) {
        expect(problems).to.deep.equal([]);
        expect(estimateTokens(prompt) + Number(body.max_tokens ?? body.max_completion_tokens)).to.be.below(4000);
      }
      expect(server.requests.at(-1)!.prompt).to.include('were dropped').and.not.include('Question 0');
      expect(engine.warnings).to.deep.equal([]);
    });
  }

  it('digests a pasted log that is larger than the window', async () => {
    const { ask, lastPrompt } = await chatWith(['Seen.'], { config: 'context_tokens = 4000' });
    await ask(`What is wrong here?\n${LOG}`);
    expect(lastPrompt()).to.include('What is wrong here?').and.include('pool exhausted');
  });

  it('leaves out the tools that do not fit, and says which', async () => {
    const tools = [{ ...tool('wordy', () => ''), description: noise(300).join(' ') }];
    const { ask, engine } = await chatWith(['Hi.'], { tools, config: 'context_tokens = 4000' });
    await ask('Hi');
    expect(engine.warnings.join()).to.match(/no room for these tools: wordy\.$/);
  });

  it('sends no more tools than providers take, and says which it left out', async () => {
    const tools = Array.from({ length: 130 }, (_, index) => tool(`t${index}`, () => ''));
    const { ask, engine } = await chatWith(['Hi.'], { tools, config: 'context_tokens = 100000' });
    await ask('Hi');
    expect(engine.warnings.join()).to.match(/128 tools at most, so these are left out: .*t128, t129\.$/);
  });

  it("sends less when the provider's window is smaller than the config says", async () => {
    const overflow = {
      status: 400,
      body: { error: { code: 'context_length_exceeded', message: 'maximum context length' } },
    };
    const { ask } = await chatWith([({ raw }) => (raw.length > 15_000 ? overflow : 'It fits.')]);
    expect(await ask(LOG)).to.equal('It fits.');
  });

  it('names a window that is too small for anything', async () => {
    const { ask } = await chatWith(['Hi.'], { config: 'context_tokens = 300' });
    expect((await failureOf(ask('Hi'))).code).to.equal('chat.window-too-small');
  });

  it('fits any history, keeps its question, and parts no result from its call', () => {
    const text = fc.nat(120).map((lines) => noise(lines).join('\n'));
    const step = fc.tuple(text, fc.array(text, { minLength: 1, maxLength: 5 }));
    const turns = fc.array(fc.tuple(text, fc.array(step, { maxLength: 3 })), { minLength: 1, maxLength: 3 });
    const property = fc.property(turns, fc.integer({ min: 150, max: 6000 }), (chat, room) => {
      let id = 0;
      const history = chat.flatMap(([question, steps]) => [
        { role: 'user', content: question },
        ...steps.flatMap(([remark, results]) => {
          const toolCalls = results.map(() => ({ id: `c${id++}`, name: 'log', input: {} }));
          const answers = results.map((content, at) => ({ role: 'tool', toolCallId: toolCalls[at].id, content }));
          return [{ role: 'assistant', content: remark, toolCalls }, ...answers];
        }),
      ]) as Message[];
      const { messages } = new HistoryFitter().fit(history, room);
      expect(estimateRequestTokens({ messages })).to.be.at.most(room);
      expect(messages[0].role).to.equal('user');
      const called = messages.flatMap((message) =>
        'toolCalls' in message ? message.toolCalls!.map((call) => call.id) : [],
      );
      expect(messages.flatMap((message) => (message.role === 'tool' ? message.toolCallId : []))).to.have.members(
        called,
      );
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });
});
