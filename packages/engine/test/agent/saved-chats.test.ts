import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { chatDataOwner } from '@aic/engine/agent/saved/chat-data-owner';
import { chatFile, findChat, listChats } from '@aic/engine/agent/saved/chat-files';
import { resumeChat } from '@aic/engine/agent/saved/resume-chat';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { calls, chatWith, closeServers, tool } from './chatting.ts';

describe('saved chats', () => {
  afterEach(closeServers);

  async function savedChat() {
    const first = await chatWith([calls(['peer', {}]), 'The marmalade server.'], {
      tools: [tool('peer', () => 'peer 203.0.113.9')],
    });
    await first.ask('Which quokka?');
    return { ...first, file: chatFile(first.scratch.paths, first.chat.conversation.id) };
  }

  it('are private and encrypted, and resume on the other format with their aliases working', async () => {
    const { scratch, file, lastPrompt } = await savedChat();
    expect(statSync(file).mode & 0o777).to.equal(0o600);
    expect(readFileSync(file, 'utf8')).not.to.match(/quokka|marmalade|peer/);

    const [alias] = /ipv4_[0-9a-f]{12}/.exec(lastPrompt())!;
    const given: string[] = [];
    const tools = [tool('lookup', ({ address }) => String(given.push(address)))];
    const resumed = await chatWith([calls(['lookup', { address: alias }]), 'Done.'], {
      scratch,
      tools,
      resume: true,
      format: 'anthropic',
    });
    await resumed.ask('And then?');
    expect(resumed.lastPrompt()).to.include('Which quokka?').and.include('The marmalade server.');
    expect(given).to.deep.equal(['203.0.113.9']);
    expect(resumed.chat.conversation.records.map(({ seq }) => seq)).to.deep.equal([1, 2]);
  });

  it('lose only a line that is torn or was changed', async () => {
    const { scratch, file } = await savedChat();
    const lines = readFileSync(file, 'utf8').split('\n');
    writeFileSync(file, lines.with(1, lines[1].replace(/.{8}"}$/, 'AAAAAAAA"}')).join('\n'));
    appendFileSync(file, lines[0].slice(0, 40));
    const resumed = await chatWith(['Go on.'], { scratch, resume: true });
    await resumed.ask('More');
    expect(resumed.engine.warnings).to.have.length(2);
    expect(resumeChat(resumed.engine).messages.map(({ content }) => content)).to.include.members([
      'Which quokka?',
      'More',
    ]);
  });

  it('are found by a prefix, and a miss names the newest', async () => {
    const { scratch, chat } = await savedChat();
    const { id } = chat.conversation;
    expect(findChat(scratch.paths, id.slice(0, 4).toUpperCase()).id).to.equal(id);
    for (const miss of ['../x', ''])
      expect(() => findChat(scratch.paths, miss))
        .to.throw()
        .with.property('hint')
        .that.includes(id);
    expect(() => findChat(scratchHome().paths)).to.throw('There is no saved chat.');
  });

  it('do not include one in which nothing was asked', async () => {
    const { chat, scratch, engine } = await chatWith([]);
    await chat.conversation.add({ type: 'context', text: engine.redactor.redact('$ true') });
    expect(listChats(scratch.paths)).to.deep.equal([]);
  });

  it('are not needed for a chat to go on', async () => {
    const { ask, scratch, engine } = await chatWith(['Fine.']);
    scratch.write(`${scratch.paths.state}/chats`, 'a file in the way');
    expect(await ask('Hi')).to.equal('Fine.');
    expect(engine.warnings[0]).to.include('not being saved');
  });

  it('do not come back, unreadable, when one is purged while it is open', async () => {
    const { scratch, engine, chat, ask } = await savedChat();
    for (const item of await chatDataOwner(engine).find({ kind: 'all' }, chat.host)) await item.remove();
    expect(await ask('Still there?')).to.equal('The marmalade server.');
    expect([listChats(scratch.paths), chat.conversation.isSaved]).to.deep.equal([[], false]);
    expect(engine.warnings.join()).to.include('was purged');
  });

  it('are purged with their key, so that a copy is useless', async () => {
    const { scratch, file, engine, chat } = await savedChat();
    const copy = readFileSync(file);
    const owner = (await engine.registry.list('dataOwners')).find(
      ({ definition }) => definition.id === 'chats',
    )!.definition;
    expect(await owner.find({ kind: 'older-than', before: new Date(0) }, chat.host)).to.deep.equal([]);
    for (const item of await owner.find({ kind: 'chat', id: chat.conversation.id }, chat.host)) await item.remove();
    expect(existsSync(file)).to.equal(false);
    writeFileSync(file, copy);
    expect(() => resumeChat(scratchEngine(scratch))).to.throw(/The key of chat:/);
  });
});
