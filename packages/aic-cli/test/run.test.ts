import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { needsPrograms } from '@aic/test-kit/needs';
import { REAL_FAILURES } from '@aic/test-kit/real-failures';
import { binPath, runAic, runProgram } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const shell = (home, script) =>
  runProgram(home, ['bash', '-c', `aic() { "${process.execPath}" "${binPath('aic')}" "$@"; }; ${script}`]);

describe('aic run', () => {
  it('relays both streams byte for byte, and adds nothing to a success', async () => {
    const home = scratchHome();
    home.write('bytes', Buffer.from(Array.from({ length: 300_000 }, (_, index) => (index * 7) % 256)));
    const script = `aic run -- sh -c 'cat; cat bytes >/dev/stderr' <bytes >out 2>err && cmp bytes out && cmp bytes err`;
    expect(await shell(home, script)).to.include({ code: 0, stdout: '', stderr: '' });
  });

  it("leaves the command's own flags alone", async () => {
    const { stdout } = await runAic(scratchHome(), [
      'run',
      '--',
      'printf',
      '%s|',
      '--help',
      '--json',
      '',
      '--',
      '--env-file',
      '--json',
      'x',
    ]);
    expect(stdout).to.equal('--help|--json||--|--env-file|--json|x|');
  });

  it("exits with the command's code, 128 plus its signal, 127 or 126", async () => {
    const home = scratchHome();
    home.write('script.sh', '#!/bin/sh\n');
    const commands = [
      ['sh', '-c', 'exit 42'],
      ['sh', '-c', 'kill -TERM $$'],
      ['no-such-program-here'],
      ['./script.sh'],
    ];
    const outcomes = await Promise.all(commands.map((argv) => runAic(home, ['run', '--', ...argv])));
    expect(outcomes.map(({ code }) => code)).to.deep.equal([42, 143, 127, 126]);
    expect(outcomes.map(({ stdout }) => stdout).join('')).to.equal('');
  });

  it('passes a signal on to the command', async () => {
    const { cwd, env } = scratchHome();
    const script = 'trap "exit 7" TERM; echo ready; while :; do sleep 0.05; done';
    const aic = spawn(process.execPath, [binPath('aic'), 'run', '--', 'sh', '-c', script], {
      cwd,
      env,
      detached: true,
    });
    await once(aic.stdout, 'data');
    aic.kill('SIGTERM');
    expect(await once(aic, 'exit')).to.deep.equal([7, null]);
  });

  it('ends quietly when its reader has gone, with the code that the command alone would have', async () => {
    const outcome = await shell(scratchHome(), 'set -o pipefail; aic run -- yes | head -1');
    expect(outcome).to.include({ code: 141, stdout: 'y\n', stderr: '' });
  });

  it('does not wait for a process that the command leaves behind', async () => {
    const { stdout } = await runAic(scratchHome(), ['run', '--', 'sh', '-c', 'sleep 600 & echo $!']);
    expect(process.kill(Number(stdout))).to.equal(true);
  });

  for (const { tool, files, argv, says } of REAL_FAILURES) {
    it(`explains a real failure of ${tool}, and a bare aic follows it`, async function () {
      if (tool !== 'tsc') needsPrograms(this, tool);
      const home = scratchHome();
      for (const [path, content] of Object.entries(files)) home.write(path, content);
      const { code, stderr } = await runAic(home, ['run', '--', ...argv]);
      expect(stderr.slice(stderr.indexOf('✗'))).to.match(says);

      const { record, evidence } = JSON.parse((await runAic(home, ['--json'])).stdout);
      expect(record).to.include({ exit_code: code, cwd: home.cwd, capture_mode: 'ExplicitCapture' });
      expect(evidence[0].text).to.match(says);
    });
  }
});
