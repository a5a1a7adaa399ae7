import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createHost } from '@aic/engine/host/create-host';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect } from 'chai';
import { auditOf, handWritten, TOKEN, tool } from './mcp-home.ts';

async function connect({ env, cwd }, mode) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [binPath('aic'), 'mcp', 'serve'], env, cwd }),
  );
  return client;
}

describe('aic mcp serve, with the official client', () => {
  const scratch = scratchHome();
  const other = handWritten(scratch, 'other', [tool('find')], { auto_approve: ['find'] });
  let client;
  before(async () => {
    scratch.writeConfig(other.config);
    client = await connect(scratch, 'legacy');
  });
  after(() => client.close());

  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  }

  it("offers aic's read-only tools, and starts none of its own MCP servers", async () => {
    const { tools } = await client.listTools();
    const linuxOnly = process.platform === 'linux' ? ['find_owners'] : [];
    expect(tools.map(({ name }) => name)).to.have.members([
      'last_failure',
      'diagnose',
      'run_probe',
      'run_command',
      ...linuxOnly,
    ]);
    expect(other.pids()).to.deep.equal([]);
  });

  it("gives another terminal's newest failure, explained and redacted", async () => {
    expect((await call('last_failure')).text).to.include('no failed command');
    const env = { AIC_SESSION_ID: '0123abcd', AIC_COMMAND: 'git brnach' };
    const input = `using ${TOKEN}\ngit: 'brnach' is not a git command. See 'git --help'.\n\nThe most similar command is\n\tbranch\n`;
    await runAic(scratch, ['--offline'], { env, input });
    await runAic(scratch, ['run', '--', 'true']);
    expect((await call('last_failure')).text)
      .to.include('$ git brnach')
      .and.include('Cause, from rule git.')
      .and.include('Fix (safe, not run): git branch')
      .and.not.include(TOKEN);
  });

  it('runs a safe command afresh each time, redacted and audited', async () => {
    scratch.write('app.log', `key ${TOKEN}\n`);
    expect((await call('run_command', { command: 'cat app.log' })).text).to.match(/key \[REDACTED:\w+]/);
    scratch.write('app.log', 'later\n');
    expect((await call('run_command', { command: 'cat app.log' })).text).to.include('later');
    const [intent, outcome, served] = auditOf(scratch).slice(-3);
    expect([intent.kind, outcome.kind, served.kind]).to.deep.equal([
      'run_command_auto',
      'run_command_finished',
      'mcp_served',
    ]);
    expect(served.data.corr).to.equal(intent.data.corr);
  });

  it('refuses a change, a secret file and bad arguments', async () => {
    scratch.write('.env', 'PLAIN=words\n');
    for (const input of [{ command: 'touch made' }, { command: 'cat .env' }, { command: 7 }]) {
      const { text, isError } = await call('run_command', input);
      expect([isError, text.includes('Not run.')], text).to.deep.equal([true, true]);
    }
    expect(existsSync(join(scratch.cwd, 'made'))).to.equal(false);
  });

  it('runs a probe and a diagnosis', async () => {
    expect(await call('run_probe', { id: 'memory' })).to.include({ isError: false });
    expect((await call('diagnose', { symptom: 'memory' })).text).to.include('memory');
    expect(await call('diagnose', { host: 'web-1' })).to.include({ isError: true });
  });

  it('speaks the new protocol too, and runs no command under AIC_AGENT_NO_RUN', async () => {
    const modern = await connect(scratchHome({ AIC_AGENT_NO_RUN: '1' }), 'auto');
    try {
      expect(modern.getProtocolEra()).to.equal('modern');
      expect((await modern.listTools()).tools.map(({ name }) => name))
        .to.include('diagnose')
        .and.not.include('run_command');
      expect((await modern.callTool({ name: 'last_failure' })).isError).to.equal(false);
    } finally {
      await modern.close();
    }
  });

  it('exits when its input ends, with nothing but the protocol on stdout', async () => {
    expect(await runAic(scratch, ['mcp', 'serve', '--json'], { input: 'not JSON\n' })).to.include({
      code: 0,
      stdout: '',
    });
  });

  it("changes nothing even where the user's own rules let a chat do so unasked", async () => {
    const lax = scratchHome();
    lax.writeConfig('[policy]\nallow = ["touch *"]\n');
    const tools = await createHost(scratchEngine(lax)).openTools(['run_command']);
    expect((await tools.call('run_command', { command: 'touch made' })).text).to.include('only reading is allowed');
    expect(existsSync(join(lax.cwd, 'made'))).to.equal(false);
  });
});
