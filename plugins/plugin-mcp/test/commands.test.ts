import { openChat } from '@aic/test-kit/drive-chat';
import { startModelServer } from '@aic/test-kit/model-server';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { isRunning } from '@aic/test-kit/sleeper';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { handWritten, table, TOKEN, tool } from './mcp-home.ts';

describe('MCP servers in the built aic', () => {
  let model;
  before(async () => (model = await startModelServer('Done.')));
  after(() => model.close());

  it('lists each server with its state and its tools', async () => {
    const scratch = scratchHome();
    const good = handWritten(scratch, 'good', [tool('find'), tool('drop', { description: `Uses ${TOKEN}.` })], {
      auto_approve: ['find'],
    });
    scratch.writeConfig(good.config + table('bad', { command: 'false' }) + table('off', { enabled: false }));
    const { code, stdout } = await runAic(scratch, ['mcp', 'list', '--json']);
    const { schema_version, servers } = JSON.parse(stdout);
    expect([code, schema_version]).to.deep.equal([0, 1]);
    expect(servers.map(({ status }) => status)).to.deep.equal(['ok', 'failed', 'disabled']);
    expect(servers[0]).to.include({ name: 'good', transport: 'stdio', protocol: '2024-11-05' });
    expect(servers[0].tools[0]).to.include({ name: 'good__find', tool: 'find', auto_approve: true, changed: false });
    expect(stdout).not.to.include(TOKEN);
    expect(servers[1].error.message).to.equal('It exited with 1.');
    expect(good.pids().some(isRunning)).to.equal(false);
    expect((await runAic(scratch, ['mcp', 'list', 'god'])).code).to.equal(2);
  });

  it('calls a tool whose name no provider takes, and leaves no server behind', async () => {
    const scratch = scratchHome();
    const server = handWritten(scratch, 's', [tool('notes.search')], {
      auto_approve: ['notes.search'],
      manner: 'stubborn',
    });
    scratch.writeConfig(model.config() + server.config);
    const callIt = ({ body }) => ({ toolCalls: [{ name: body.tools.at(-1).function.name, input: { q: 'x' } }] });
    model.script(callIt, 'Done.');
    const { tool_calls } = JSON.parse((await runAic(scratch, ['chat', '--json', 'look'])).stdout);
    expect(tool_calls[0]).to.include({ tool: 's__notes.search', status: 'ok' });
    expect(model.requests.at(-1).body.tools.map((each) => each.function.name)).not.to.include('last_failure');
    await waitFor('the server to end', () => !server.pids().some(isRunning));
  });

  it('shows the prompt, takes commands and leaves while a server is still silent', async () => {
    const scratch = scratchHome();
    const server = handWritten(scratch, 's', [], { manner: 'silent' });
    scratch.writeConfig(model.config() + server.config);
    const terminal = await openChat(scratch);
    try {
      await waitFor('the server to start', () => server.pids().length > 0);
      terminal.type('/help\r');
      await terminal.shows('/diagnose');
      terminal.type('/exit\r');
      expect(await terminal.exited()).to.equal(0);
      expect(terminal.text).not.to.include('MCP server');
      await waitFor('the server to end', () => !server.pids().some(isRunning));
    } finally {
      terminal.close();
    }
  });
});
