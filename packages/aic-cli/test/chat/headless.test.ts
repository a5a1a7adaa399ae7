import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chatLines } from '@aic/test-kit/drive-chat';
import { startModelServer, type ModelServer } from '@aic/test-kit/model-server';
import { binPath, runAic, runProgram } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe('aic chat with words', () => {
  let server: ModelServer;
  before(async () => (server = await startModelServer()));
  after(() => server.close());

  function home() {
    const scratch = scratchHome();
    scratch.writeConfig(server.config());
    return scratch;
  }

  it('prints only the answer on stdout, denies what needs a yes, and can be continued', async () => {
    const scratch = home();
    server.script(
      { text: 'One moment.', toolCalls: [{ name: 'run_command', input: { command: 'touch made' } }] },
      'It was \x1b[2Jdenied.',
    );
    const { code, stdout, stderr } = await runAic(scratch, ['chat', '--sre', 'make', 'it,', 'make', 'it']);
    expect({ code, stdout }).to.deep.equal({ code: 0, stdout: 'It was denied.\n' });
    expect(stderr).to.include('$ touch made · denied').and.not.include('\x1b');
    expect(existsSync(join(scratch.cwd, 'made'))).to.equal(false);

    const sent = server.requests.length;
    expect((await runAic(scratch, ['chat', '/chats'])).stderr).to.match(/^[\da-f]{12} +\d+ s ago +make it, make it$/m);
    const preview = JSON.parse((await runAic(scratch, ['chat', '--continue', '--dry-run', '--json', 'why'])).stdout);
    expect(preview.messages.map(({ content }) => content)).to.include.members(['make it, make it', 'why']);
    expect(server.requests).to.have.length(sent);
  });

  it('takes its workspace from the sandbox flags, and reports in JSON', async () => {
    const scratch = home();
    scratch.write('app/here.txt', '');
    scratch.write('.git/HEAD', '');
    server.script(
      {
        toolCalls: [
          { name: 'list_dir', input: {} },
          { name: 'list_dir', input: { path: '..' } },
        ],
      },
      'Seen.',
    );
    const { answer, tool_calls } = JSON.parse(
      (await runAic(scratch, ['chat', '--workdir', 'app', '--json', 'look'])).stdout,
    );
    expect(answer).to.equal('Seen.');
    expect(tool_calls.map(({ output }) => output).join())
      .to.include('here.txt')
      .and.include('outside the workspace');
  });

  it('says so when it leaves piped input unread', async () => {
    const script = `echo a log | "${process.execPath}" "${binPath('aic')}" chat --dry-run why`;
    expect((await runProgram(home(), ['sh', '-c', script])).stderr).to.include('does not read stdin');
  });

  it('calls tools through Groq', async () => {
    const scratch = scratchHome();
    scratch.writeConfig(server.config().replace('OpenAiCompatible', 'Groq'));
    scratch.write('here.txt', '');
    server.script({ toolCalls: [{ name: 'list_dir', input: {} }] }, 'Seen.');
    expect(await runAic(scratch, ['chat', 'look'])).to.include({ code: 0, stdout: 'Seen.\n' });
    expect(server.requests.at(-1)?.prompt).to.include('here.txt');
  });

  it('is a plain chat with a CLI backend, and promises no tools', async () => {
    const scratch = scratchHome();
    const backend = scratch.write('backend', '#!/bin/sh\necho "Asked $(grep -c question) times."\n', 0o755);
    scratch.writeConfig(`[llm.providers.cli]\nprovider_type = "CliBackend"\ncli_path = "${backend}"\n`);
    const { stdout, stderr } = await chatLines(scratch, ['one question', 'another question']);
    expect(stdout).to.equal('Asked 1 times.\nAsked 2 times.\n');
    expect(stderr).to.include('plain chat').and.not.include('reads run');
    const preview = JSON.parse((await runAic(scratch, ['chat', '--dry-run', '--json', 'why'])).stdout);
    expect(preview.tools).to.deep.equal([]);
  });

  it('fails with the next step where there is no provider', async () => {
    const { code, stderr } = await runAic(scratchHome(), ['chat', 'hello']);
    expect(code).to.equal(1);
    expect(stderr).to.include('aic config');
  });
});
