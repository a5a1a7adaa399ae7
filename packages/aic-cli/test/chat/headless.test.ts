import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startModelServer, type ModelServer } from '@aic/test-kit/model-server';
import { runAic } from '@aic/test-kit/run-program';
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

  it('fails with the next step where there is no provider', async () => {
    const { code, stderr } = await runAic(scratchHome(), ['chat', 'hello']);
    expect(code).to.equal(1);
    expect(stderr).to.include('aic config');
  });
});
