import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { needsPrograms } from '@aic/test-kit/needs';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { modelWith, TOOLS } from './asking.ts';

const RECORD = 'cat >~/stdin; printf "[%s]" "$@" >~/args; env >~/env; pwd >~/cwd; ls -A >~/files';
const WITH_CHILD = 'sleep 600 & echo $! >~/child';

function cli(name, script, settings = '', llm = '') {
  const scratch = scratchHome({ AIC_WEBHOOK_SECRET: 'for-aic-alone' });
  scratch.write(join(scratch.home, name), `#!/bin/sh\n${script}\n`, 0o755);
  const config = `[llm]\n${llm}\n[llm.providers.cli]\nprovider_type = "CliBackend"\ncli_path = "~/${name}"\n${settings}`;
  const saw = (file) => (existsSync(join(scratch.home, file)) ? readFileSync(join(scratch.home, file), 'utf8') : '');
  return { ...modelWith(config, {}, scratch), saw };
}

function ended(pid) {
  return waitFor(`process ${pid} to end`, () =>
    /^(Z|$)/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()]).stdout.toString().trim()),
  );
}

describe('a CLI backend', () => {
  it('runs claude without its tools, in an empty folder, with the prompt on stdin and no @path', async () => {
    const report = { result: 'npm i \uff20types/node', is_error: false, usage: { input_tokens: 7, output_tokens: 3 } };
    const { ask, saw } = cli('claude', `${RECORD}; echo '${JSON.stringify(report)}'`, 'model = "haiku"');
    const { text, usage } = await ask({ messages: [{ role: 'user', content: '/login @notes.txt (@"a b") tsx@4' }] });
    expect(text).to.equal('npm i @types/node');
    expect(usage).to.include({ inputTokens: 7, outputTokens: 3, estimated: false });
    expect(saw('stdin')).to.equal('User:\n/login \uff20notes.txt (\uff20"a b") tsx@4\n');
    expect(saw('args')).to.equal(
      '[-p][--tools][][--strict-mcp-config][--safe-mode][--setting-sources][user][--disable-slash-commands]' +
        '[--no-session-persistence][--output-format][json][--model][haiku]',
    );
    expect(saw('env')).to.include('CLAUDE_CODE_DISABLE_ATTACHMENTS=1').and.not.include('for-aic-alone');
    expect([saw('files'), existsSync(saw('cwd').trim())]).to.deep.equal(['', false]);
  });

  it("takes claude's is_error for a failure, whatever its exit code", async () => {
    const { failure } = cli('claude', `echo '[{"type":"system"},{"is_error":true,"result":"Not logged in"}]'`);
    expect(await failure()).to.include({ code: 'llm.cli-failed', message: 'Provider "cli" failed: Not logged in' });
  });

  it('warns that kiro keeps its tools', async () => {
    const { ask, saw, engine } = cli(
      'kiro-cli',
      `${RECORD}; printf '\\033[35m> \\033[0mFine.\\n'`,
      'cli_args = ["chat", "-v"]',
    );
    expect((await ask()).text).to.equal('Fine.');
    expect(saw('args')).to.equal('[chat][--no-interactive][-v]');
    expect(engine.warnings.join()).to.include('its own tools');
  });

  it('gives any other program just its cli_args, and survives its not reading the prompt', async () => {
    const { ask } = cli('other', 'echo "$@"', 'cli_args = ["run", "$HOME"]\ncontext_tokens = 999999');
    const { text, usage } = await ask({ messages: [{ role: 'user', content: 'word '.repeat(100_000) }] });
    expect([text, usage.estimated]).to.deep.equal(['run $HOME', true]);
  });

  it('reports an exit code, a missing program, endless output and tools', async () => {
    expect((await cli('other', 'echo no quota >&2; exit 3').failure()).message).to.include('code 3. no quota');
    expect((await modelWith('[llm.providers.a]\ncli_path = "~/absent"').failure()).code).to.equal('llm.cli-missing');
    expect((await cli('other', 'yes').failure()).code).to.equal('llm.too-large');
    expect((await cli('other', 'echo').failure({ tools: TOOLS })).code).to.equal('llm.tools-unsupported');
  });

  it('runs in TMPDIR when the runtime folder cannot be used', async () => {
    const { cwd, write } = scratchHome();
    const env = { XDG_RUNTIME_DIR: write('file', ''), TMPDIR: cwd };
    expect((await modelWith('[llm.providers.a]\ncli_path = "pwd"', env).ask()).text).to.include(join(cwd, 'aic-cli-'));
  });

  it('stops at its deadline', async () => {
    expect((await cli('other', 'sleep 600', '', 'request_timeout_secs = 0.1').failure()).code).to.equal('llm.timeout');
  });

  it('ends its whole process group on abort', async function () {
    needsPrograms(this, 'ps');
    const { failure, saw } = cli('other', `trap '' TERM INT; ${WITH_CHILD}; wait`);
    const controller = new AbortController();
    const failing = failure({ signal: controller.signal });
    const child = await waitFor('its child', () => saw('child'));
    controller.abort();
    expect((await failing).name).to.equal('AbortError');
    await ended(child);
  });

  it('does not wait for a child that it leaves behind', async function () {
    needsPrograms(this, 'ps');
    const { ask, saw } = cli('other', `${WITH_CHILD}; echo Fine.`);
    expect((await ask()).text).to.equal('Fine.');
    await ended(saw('child'));
  });
});
