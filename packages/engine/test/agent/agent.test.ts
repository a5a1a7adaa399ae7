import { auditedEvents } from '@aic/test-kit/scratch-chat';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { calls, chatWith, closeServers, failureOf, FORMATS, tool } from './chatting.ts';

describe('the agent', () => {
  afterEach(closeServers);

  for (const format of FORMATS) {
    describe(`on the ${format} format`, () => {
      it('calls tools until it can answer, and remembers that in the next turn', async () => {
        const { ask, scratch, server, lastPrompt } = await chatWith(
          [calls(['read_file', { path: 'app.conf' }], ['list_dir', '{"pa']), 'Port 81.', 'Yes.'],
          { format },
        );
        scratch.write('app.conf', 'listen 81\n');
        expect(await ask('Which port?')).to.equal('Port 81.');
        expect(await ask('Sure?')).to.equal('Yes.');
        expect(lastPrompt()).to.include('listen 81').and.include('Port 81.').and.include('one whole JSON object');
        expect(server.requests.flatMap(({ problems }) => problems)).to.deep.equal([]);
      });

      it('asks for the best answer at the step limit, with the evidence and no tools', async () => {
        const replies = [({ body }) => (body.tools ? calls(['look', {}]) : 'My best guess.')];
        const tools = [tool('look', () => 'the evidence')];
        const { ask, server, seen, lastPrompt } = await chatWith(replies, {
          format,
          tools,
          config: '[limits]\nsteps_per_turn = 2',
        });
        expect(await ask('Why?')).to.equal('My best guess.');
        expect(server.requests).to.have.length(3);
        expect(lastPrompt()).to.include('the evidence').and.include('best answer');
        expect(seen.notes.join()).to.include('steps_per_turn');
      });

      it('goes on after an interrupted call, whose tool is told to stop', async () => {
        const controller = new AbortController();
        let told: AbortSignal | undefined;
        const hang = tool('hang', (_, { signal }) => {
          told = signal;
          controller.abort();
          return new Promise(() => undefined);
        });
        const { ask, lastPrompt } = await chatWith([calls(['hang', {}]), 'Still here.'], { format, tools: [hang] });
        expect((await failureOf(ask('Go.', controller.signal))).name).to.equal('AbortError');
        expect(told?.aborted).to.equal(true);
        expect(await ask('Hello?')).to.equal('Still here.');
        expect(lastPrompt()).to.include('interrupted');
      });
    });
  }

  it('ends the turn even if the model calls tools that it was not offered', async () => {
    const { ask, server, seen } = await chatWith([calls(['list_dir', {}])], { config: '[limits]\nsteps_per_turn = 1' });
    await ask('Why?');
    expect(server.requests).to.have.length(2);
    expect(seen.notes).to.include('The model gave no answer.');
  });

  it('runs reads side by side, and a change alone and in its place', async () => {
    const order: string[] = [];
    const meet = tool('meet', async ({ n }) => {
      order.push('read');
      await waitFor('the other read', () => order.length >= 2);
      order.push('read ended');
      return String(n);
    });
    const tools = [
      meet,
      tool('change', () => String(order.push('change')), 'change'),
      tool('check', () => String(order.push('check'))),
    ];
    const script = calls(['meet', { n: 1 }], ['meet', { n: 2 }], ['change', {}], ['check', {}]);
    const { ask } = await chatWith([script, 'Done.'], { tools, approve: () => Promise.resolve(true) });
    await ask('Go.');
    expect(order).to.deep.equal(['read', 'read', 'read ended', 'read ended', 'change', 'check']);
  });

  it('becomes a plain chat, with its history, where the provider takes no tools', async () => {
    const refusal = { status: 400, body: { error: { message: 'gemma does not support tools' } } };
    const { ask, server, scratch, lastPrompt } = await chatWith([({ body }) => (body.tools ? refusal : 'Plain.')]);
    await ask('First question');
    await ask('Second question');
    expect(server.requests.map(({ body }) => 'tools' in body)).to.deep.equal([true, false, false]);
    expect(lastPrompt()).to.include('First question').and.include('Plain.').and.include('cannot run anything');
    expect(auditedEvents(scratch).filter(({ kind }) => kind === 'tool_calling_degraded')).to.have.length(1);
  });

  it('sends no prompt that would pass a cost cap, which a resumed chat still knows', async () => {
    const config = 'input_price_per_million = 100\noutput_price_per_million = 0\n[limits]\ncost_per_chat_usd = 1';
    const reply = { ...calls(['list_dir', {}]), usage: { input: 4900, output: 1 } };
    const { ask, server, scratch, chat } = await chatWith([reply], { config });
    expect((await failureOf(ask('Go.'))).message).to.include('cost_per_chat_usd');
    await failureOf(chat.host.askModel({ feature: 'x', instructions: 'Sum up.', material: 'word '.repeat(500) }));
    expect(server.requests).to.have.length(2);
    expect(chat.pipeline.budget.spent.costUsd).to.be.within(0.9, 1);

    const resumed = await chatWith(['Never sent.'], { config, scratch, resume: true });
    expect((await failureOf(resumed.ask('More.'))).code).to.equal('chat.limit');
    expect(resumed.server.requests).to.have.length(0);
  });

  it('keeps and pays for an answer that was cut off, and for what plugins ask', async () => {
    const { ask, chat, lastPrompt } = await chatWith([{ text: 'Half of it', fault: 'cut' }, 'Whole.']);
    expect((await failureOf(ask('Go.'))).code).to.equal('llm.disconnected');
    const afterCut = chat.pipeline.budget.spent.tokens;
    expect(afterCut).to.be.above(0);
    await chat.host.askModel({ feature: 'test', instructions: 'Sum up.', material: 'x' });
    expect(chat.pipeline.budget.spent.tokens).to.equal(afterCut + 120);
    await ask('Go on.');
    expect(lastPrompt()).to.include('Half of it');
  });

  it('offers no command and no change in a read-only chat', async () => {
    const { ask, server } = await chatWith(['Hi.'], { readOnly: true, tools: [tool('restart', () => '', 'change')] });
    await ask('Hi');
    expect(JSON.stringify(server.requests[0].body.tools))
      .to.include('read_file')
      .and.not.match(/"(run_command|restart)"/);
  });
});
