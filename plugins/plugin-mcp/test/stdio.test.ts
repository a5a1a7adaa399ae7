import { createRequire } from 'node:module';
import { join } from 'node:path';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { isRunning } from '@aic/test-kit/sleeper';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { auditOf, chats, fixture, handWritten, nodeServer, table, TOKEN, tool } from './mcp-home.ts';

const REFERENCE = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-everything/dist/index.js');

describe('a stdio MCP server', () => {
  const chat = chats();

  it('works with the reference server, which gets only PATH, HOME and what its config names', async () => {
    const scratch = scratchHome({ SOURCE: 'fetched-from-elsewhere' });
    const { call, names } = chat(
      scratch,
      nodeServer(scratch, 'ref', [REFERENCE, 'stdio'], {
        env: { STAGE: 'production', HANDED: 'env:SOURCE' },
        auto_approve: ['get-env', 'ref__get-sum', 'get-tiny-image', 'get-structured-content', 'get-resource-links'],
      }),
    );
    expect(await names()).to.include('ref__echo');
    expect(JSON.parse((await call('ref__get-env')).text)).to.deep.equal({
      PATH: process.env.PATH,
      HOME: scratch.home,
      STAGE: 'production',
      HANDED: '[REDACTED:configured_secret]',
    });
    expect((await call('ref__get-sum', { a: 2, b: 3 })).text).to.include('5');
    expect((await call('ref__get-sum', { a: 'two', b: 3 })).status).to.equal('invalid');
    expect((await call('ref__get-tiny-image')).text).to.match(/\[image\/png, \d+ bytes, left out]/);
    expect((await call('ref__get-structured-content', { location: 'Chicago' })).text).to.include('temperature');
    expect((await call('ref__get-resource-links', { count: 1 })).text).to.include('[link: ');
    expect((await call('ref__echo', { message: 'hi' })).status).to.equal('denied');
    expect(auditOf(scratch).map(({ kind }) => kind)).to.include.members([
      'mcp_server_started',
      'tool_auto',
      'tool_denied',
    ]);
  });

  it('works with a server that takes only the new protocol', async () => {
    const scratch = scratchHome();
    const { call } = chat(scratch, nodeServer(scratch, 'new', [fixture('new-only.cjs')], { auto_approve: ['ping'] }));
    expect((await call('new__ping')).text).to.equal('pong');
  });

  it('asks about every tool that auto_approve does not name, whatever the server says of it', async () => {
    const scratch = scratchHome();
    const definitions = [tool('find'), tool('drop', { annotations: { readOnlyHint: true } })];
    const { config, pids } = handWritten(scratch, 's', definitions, { auto_approve: ['find'] });
    const { call, questions } = chat(scratch, config, { answer: true });
    await call('s__find');
    expect(questions).to.deep.equal([]);
    expect((await call('s__drop', { id: 7 })).text).to.equal(`drop {"id":7} in ${scratch.home}`);
    expect(questions[0].details).to.deep.equal(['s__drop {"id":7}']);
    expect(pids()).to.have.length(1);
    expect(await chat(scratch, config, { readOnly: true }).names()).to.deep.equal(['s__find']);
  });

  it('offers schemas that hosted models take, and no tool that only runs as a task', async () => {
    const scratch = scratchHome();
    const choice = { type: 'object', anyOf: [{ properties: { id: { type: 'number' } } }, { required: ['id'] }] };
    const { config } = handWritten(scratch, 's', [
      tool('bare'),
      tool('task', { execution: { taskSupport: 'required' } }),
      tool('choice', { inputSchema: choice }),
    ]);
    expect((await chat(scratch, config).offered()).map(({ parameters }) => parameters)).to.deep.equal([
      { type: 'object', properties: {} },
      { type: 'object', properties: { id: { type: 'number' } } },
    ]);
  });

  it('validates, redacts and caps results', async () => {
    const scratch = scratchHome();
    const outputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
    const { config } = handWritten(scratch, 's', [tool('any'), tool('typed', { outputSchema })], {
      auto_approve: ['any', 'typed'],
    });
    const { call } = chat(scratch, config);
    const failed = await call('s__any', {
      result: { isError: true, content: [{ type: 'text', text: `\x1b[2Jbad ${TOKEN}` }] },
    });
    expect(failed.status).to.equal('error');
    expect(failed.text).to.match(/^bad \[REDACTED:\w+]$/);
    expect((await call('s__any', { result: { content: 'words' } })).status).to.equal('error');
    expect((await call('s__typed', { result: { content: [], structuredContent: { n: 1 } } })).text).to.equal('{"n":1}');
    expect((await call('s__typed', { result: { content: [], structuredContent: { n: 'x' } } })).text).to.include(
      'output schema',
    );
    expect((await call('s__any', { bytes: 500_000 })).text)
      .to.include('is cut here')
      .and.have.length.below(65_537);
    expect((await call('s__any', { bytes: 17 * 2 ** 20 })).text).to.include('over 16 MiB');
  });

  it('says why it died, and starts it again for the next call', async () => {
    const scratch = scratchHome();
    const { config, pids } = handWritten(scratch, 's', [tool('do')], { auto_approve: ['do'] });
    const { call } = chat(scratch, config);
    expect((await call('s__do', { crash: 'no database' })).text).to.match(
      /It exited with 3\. It said: Error: no database$/,
    );
    expect((await call('s__do')).status).to.equal('ok');
    expect(pids()).to.have.length(2);
  });

  it('gives up on a call after timeout_secs', async () => {
    const scratch = scratchHome();
    const { config } = handWritten(scratch, 's', [tool('do')], { auto_approve: ['do'], timeout_secs: 0.1 });
    expect((await chat(scratch, config).call('s__do', { hang: true })).status).to.equal('timeout');
  });

  it('ends it and its children with the chat, even if it ignores that or never answered', async () => {
    const scratch = scratchHome();
    const stubborn = handWritten(scratch, 'a', [tool('do')], { manner: 'stubborn' });
    const silent = handWritten(scratch, 'b', [], { manner: 'silent', startup_wait_secs: 0 });
    const { names, pipeline } = chat(scratch, stubborn.config + silent.config);
    expect(await names()).to.deep.equal(['a__do']);
    const pids = () => [...stubborn.pids(), ...silent.pids()];
    await waitFor('both servers and the child', () => pids().length === 3);
    pipeline.close();
    await waitFor('them to end', () => !pids().some(isRunning));
  });

  it('skips each server that cannot start, with the cause, and starts none that is disabled', async () => {
    const scratch = scratchHome();
    const cwd = scratch.home;
    const off = handWritten(scratch, 'off', [tool('do')], { enabled: false });
    const config = [
      table('missing', { command: 'no-such-program --stdio', cwd }),
      table('plain', { command: scratch.write('plain.txt', ''), cwd }),
      table('both', { command: 'true', url: 'http://127.0.0.1:1' }),
      table('neither', {}),
      table('lost', { command: 'true', cwd: join(cwd, 'gone') }),
      table('keyless', { command: 'true', cwd, env: { KEY: 'env:UNSET' } }),
      table('leaky', { command: 'cat', args: [`/no/${TOKEN}`], cwd }),
      off.config,
      handWritten(scratch, 'good', [tool('do')]).config,
    ];
    const { names, warnings } = chat(scratch, config.join(''));
    expect(await names()).to.deep.equal(['good__do']);
    expect(warnings.join('\n'))
      .to.include('missing were skipped: "no-such-program --stdio" was not found.')
      .and.include('plain.txt" is not executable.')
      .and.include('both a url and a command')
      .and.include('neither a url nor a command')
      .and.include('gone, which is not a folder')
      .and.include('$UNSET, which is not set')
      .and.include('It exited with 1. It said: cat: /no/[REDACTED:');
    expect(off.pids()).to.deep.equal([]);
  });
});
