import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const LOG = "compiling\n\x1b[31mmain.c:3:10: error: 'total' undeclared\x1b[0m\nmake: *** [Makefile:2: app] Error 1\n";

describe('aic, offline', () => {
  it('gives the same document for a pipe and a file', async () => {
    const home = scratchHome({ AIC_COMMAND: 'make', AIC_EXIT_CODE: '2' });
    const outcomes = [
      await runAic(home, ['--json'], { input: LOG }),
      await runAic(home, ['--json', '--file', home.write('ci.log', LOG)]),
    ];
    for (const { code, stdout } of outcomes) {
      const { record, evidence, cause, ...rest } = JSON.parse(stdout);
      expect(code).to.equal(0);
      expect(rest).to.deep.equal({ schema_version: 1, source: 'digest', rule_id: null, fixes: [] });
      expect(record).to.include({ command: 'make', exit_code: 2 }).and.not.to.have.property('output_lines');
      expect(evidence[0]).to.deep.equal({ line: 2, text: "main.c:3:10: error: 'total' undeclared" });
      expect(cause).to.include('undeclared');
    }
  });

  it('says that a digest is one, in plain text', async () => {
    const { stdout } = await runAic(scratchHome(), [], { input: LOG });
    expect(stdout).to.include('only a digest').and.not.to.include('\x1b');
  });

  it('says that binary output is binary', async () => {
    const { stdout } = await runAic(scratchHome(), [], { input: readFileSync(process.execPath).subarray(0, 100_000) });
    expect(stdout).to.include('is binary');
  });

  it('neither shows nor keeps a secret', async () => {
    const home = scratchHome({ AIC_COMMAND: 'deploy --password hunter2' });
    const input = 'error: cannot reach postgres://app:hunter2@10.0.0.5/app\n';
    for (const args of [[], ['--json']])
      expect((await runAic(home, args, { input })).stdout)
        .to.include('10.0.0.5')
        .and.not.to.include('hunter2');
    const files = readdirSync(home.root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    for (const { parentPath, name } of files)
      expect(readFileSync(join(parentPath, name), 'latin1')).not.to.match(/hunter2|10\.0\.0\.5/);
  });

  it('works with nothing writable', async () => {
    const home = scratchHome();
    const notAFolder = home.write('file', '');
    const env = { HOME: notAFolder, XDG_RUNTIME_DIR: notAFolder };
    const { code, stdout, stderr } = await runAic(home, [], { env, input: 'error: no route to 10.0.0.5\n' });
    expect({ code, stdout }).to.include({ code: 0 }).and.property('stdout').includes('no route');
    expect(stderr).to.include('warning:');
  });

  const refusals = [
    [['--file', 'nope.log'], 1, 'nope.log cannot be read: no such file'],
    [[], 1, 'nothing to explain'],
    [['what', 'is', 'an', 'inode'], 1, 'no provider is configured'],
    [['list', 'the', 'open', 'ports'], 1, 'no provider is configured'],
    [['confg', 'show'], 2, 'Did you mean "aic config"?'],
    [['config', 'shwo'], 2, 'Did you mean "aic config show"?'],
    [['--jsno'], 2, '--jsno'],
  ];
  for (const [args, code, message] of refusals) {
    it(`answers "aic ${args.join(' ')}" with: ${message}`, async () => {
      const outcome = await runAic(scratchHome(), args);
      expect(outcome).to.include({ code, stdout: '' });
      expect(outcome.stderr)
        .to.include(message)
        .and.not.to.match(/^\s+at /m);
    });
  }

  it('shows the bare flags and the commands on the first help page', async () => {
    const { stdout } = await runAic(scratchHome(), ['--help']);
    expect(stdout).to.include('--file').and.include('redact').and.not.to.include('_explain');
    expect(stdout).to.match(/^A terminal assistant.*\n\nSTART HERE\n {2}aic init /);
  });

  it('names a stray word after a command, and sends it to no model', async () => {
    const hints = {
      'doctor:foo': '"aic help doctor"',
      'daemon status foo': '"aic help daemon status"',
      'top processes by memory': '"aic -- top processes …"',
      'rca hypothesis suport': '"aic rca hypothesis support"',
      'rca:hypothesis:zzz': '"aic rca hypothesis" has: add,',
    };
    for (const [words, hint] of Object.entries(hints)) {
      const { code, stderr } = await runAic(scratchHome(), words.split(' '));
      expect([code, stderr.includes(hint)], stderr).to.deep.equal([2, true]);
    }
  });

  it('takes a name that mixes spaces and colons', async () => {
    const scratch = scratchHome();
    await runAic(scratch, ['rca:start', 'slow']);
    for (const name of ['rca:hypothesis add', 'rca hypothesis:add']) {
      expect((await runAic(scratch, [...name.split(' '), name, '--json'])).stdout).to.include(`"text": "${name}"`);
    }
  });

  it('says what to type when help is asked for what is no command', async () => {
    const hints = { 'me fix this': '"aic -- help me …"', diagnos: '"aic diagnose"', 'rca strat': '"aic rca start"' };
    for (const [words, hint] of Object.entries(hints)) {
      const { code, stderr } = await runAic(scratchHome(), ['help', ...words.split(' ')]);
      expect([code, stderr.includes(hint)], stderr).to.deep.equal([2, true]);
    }
  });
});
