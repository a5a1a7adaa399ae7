import { existsSync, readFileSync, statSync } from 'node:fs';
import { expect } from 'chai';
import { loadConfig } from '@aic/engine/config/load-config';
import { startModelServer } from '@aic/test-kit/model-server';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { waitFor } from '@aic/test-kit/wait-for';

const KEY = 'typed-key-0123456789';

describe('aic config', () => {
  let server, scratch, terminal;
  beforeEach(async () => {
    server = await startModelServer('ok');
    scratch = scratchHome({ MY_KEY: 'exported-key-0123456789' });
  });
  afterEach(async () => {
    terminal?.close();
    await server.close();
  });

  /** Each step is a question and what to type at it. A number picks from a list. */
  async function answer(...steps) {
    for (const [question, keys] of steps) {
      await terminal.shows(new RegExp(`^\\? ${question}`, 'm'));
      terminal.type(`${keys}\r`);
    }
  }

  async function start(...steps) {
    terminal = new TestTerminal(scratch, [process.execPath, binPath('aic'), 'config']);
    await answer(...steps);
  }

  const anthropicAt = (url, key) => [
    ['Which provider', 2],
    ['Endpoint', url],
    ['API key', key],
    ['Model', ''],
  ];

  it('tests a provider and saves it, keeping the rest of the file and never showing the key', async () => {
    const before = '# Mine.\n[llm.providers.old]\ncli_path = "old" # stays\n\n[outbound]\nx = 1\n';
    scratch.writeConfig(before);
    await start(...anthropicAt(server.url, ` ${KEY} `), ['Language', 'korean'], ['Use anthropic by default', 'n']);
    expect(await terminal.exited()).to.equal(0);
    expect(terminal.raw).to.include('The connection works').and.not.include(KEY);
    expect(server.requests[0].headers['x-api-key']).to.equal(KEY);

    const file = scratch.paths.configFile;
    expect(JSON.parse(JSON.stringify(loadConfig(file).llm))).to.deep.equal({
      default_provider: 'old',
      lang: 'korean',
      providers: {
        old: { cli_path: 'old' },
        anthropic: { provider_type: 'Anthropic', endpoint: server.url, api_key: KEY, model: 'claude-sonnet-4-6' },
      },
    });
    expect(readFileSync(file, 'utf8').split('\n')).to.include.members(before.split('\n'));
    expect(statSync(file).mode & 0o777).to.equal(0o600);
  });

  it('lets the user mend a refused key', async () => {
    server.script({ status: 401, body: { error: { message: `${KEY} is wrong` } } }, 'ok');
    await start(...anthropicAt(server.url, KEY), ['What now', '']);
    await answer(['Endpoint', ''], ['API key', 'env:MY_KEY'], ['Model', ''], ['Language', '']);
    expect(await terminal.exited()).to.equal(0);
    expect(terminal.raw).to.include('refused the API key').and.not.include(KEY);
    expect(loadConfig(scratch.paths.configFile).llm.providers.anthropic.api_key).to.equal('env:MY_KEY');
  });

  it('does not carry a saved key to another server', async () => {
    const old = await startModelServer();
    scratch.writeConfig(`[llm.providers.ollama]\nendpoint = "${old.url}"\napi_key = "${KEY}"\nheaders = { a = "b" }\n`);
    await start(['Which provider', 4], ['Endpoint', server.url], ['API key', ''], ['Model', ''], ['Language', '']);
    expect(await terminal.exited()).to.equal(0);
    expect(server.requests[0].headers).not.to.have.any.keys('authorization', 'a');
    expect(readFileSync(scratch.paths.configFile, 'utf8')).not.to.include(KEY);
    await old.close();
  });

  it("starts at the default provider, also one of the user's own, and keeps what is not changed", async () => {
    scratch.writeConfig(`[llm]\ndefault_provider = "scripted"\n${server.config('anthropic')}`);
    await start(['Which provider', ''], ['Endpoint', ''], ['API key', ''], ['Model', 'larger'], ['Language', '']);
    expect(await terminal.exited()).to.equal(0);
    expect(server.requests[0].format).to.equal('anthropic');
    expect(readFileSync(scratch.paths.configFile, 'utf8')).to.include(
      server.config('anthropic').replace('claude-sonnet-4-6', 'larger').trim(),
    );
  });

  it('shows the cursor again when a signal ends it at a list', async () => {
    await start();
    await terminal.shows('Ollama');
    terminal.pty.kill('SIGTERM');
    expect(await terminal.exited()).to.equal(143);
    expect(terminal.raw.match(/\x1b\[\?25[hl]/g).at(-1)).to.equal('\x1b[?25h');
  });

  for (const when of ['a question', 'the test']) {
    it(`writes nothing after Ctrl-C at ${when}`, async () => {
      if (when === 'the test') server.script(() => undefined);
      await start(...anthropicAt(server.url, KEY));
      await (when === 'the test' ? waitFor('the request', () => server.requests[0]) : terminal.shows('Language'));
      terminal.type('\x03');
      expect([await terminal.exited(), existsSync(scratch.paths.configFile)]).to.deep.equal([130, false]);
    });
  }

  it('points to aic config set when there is no terminal', async () => {
    const { code, stderr } = await runAic(scratch, ['config']);
    expect(code).to.equal(2);
    expect(stderr).to.include('aic config set');
  });
});
