import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { auditFiles } from '@aic/engine/audit/audit-files';
import { ChainWriter } from '@aic/engine/audit/chain-writer';
import { runAic } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

/** One entry a minute, from 09:00. */
async function homeWithLog() {
  const scratch = scratchHome();
  const events = [...Array(30).keys()].map((n) => ({
    ts: `2026-03-01T09:${String(n).padStart(2, '0')}:00.000000001Z`,
    kind: n % 10 === 0 ? 'run_command_blocked' : 'run_command_auto',
    data: { command: `echo "N${n}" \x1b[2J\x9b2J`, session_id: n < 2 ? 'aa' : 'bb' },
  }));
  await new ChainWriter(scratchEngine(scratch)).append(events);
  return { scratch, files: auditFiles(scratch.paths) };
}

describe('aic audit', () => {
  it('verifies with 0, 2 or 3', async () => {
    const { scratch, files } = await homeWithLog();
    expect(await runAic(scratch, ['audit', 'verify'])).to.include({
      code: 0,
      stdout: 'The audit log is intact: 30 entries.\n',
    });

    writeFileSync(files.log, readFileSync(files.log, 'utf8').replace('N4', 'N5'));
    const broken = await runAic(scratch, ['audit', 'verify', '--json']);
    expect(broken.code).to.equal(2);
    expect(JSON.parse(broken.stdout).problems).to.deep.equal([
      { file: files.log, line: 5, reason: 'does not match its signature' },
    ]);

    rmSync(files.key);
    const keyless = await runAic(scratch, ['audit', 'verify']);
    expect(keyless.code).to.equal(3);
    expect(keyless.stderr).to.contain('AIC_AUDIT_KEYCHAIN=1');
    expect((await runAic(scratch, ['audit', 'reset'])).code).to.equal(1);
    expect((await runAic(scratch, ['audit', 'reset', '--yes'])).code).to.equal(0);
    expect((await runAic(scratch, ['audit', 'verify'])).code).to.equal(0);
  });

  it('filters by count, kind, time, text and session', async () => {
    const { scratch } = await homeWithLog();
    const found = async (...args: string[]) => {
      const { entries } = JSON.parse((await runAic(scratch, ['audit', ...args, '--json'])).stdout);
      return entries.map(({ seq }: { seq: number }) => seq);
    };
    expect(await found('tail', '-n', '2', '--kind', 'run_command_blocked')).to.deep.equal([10, 20]);
    expect(
      await found('search', '--since', '2026-03-01T09:05:00Z', '--until', '2026-03-01T10:06:00+01:00'),
    ).to.deep.equal([5, 6]);
    expect(await found('search', '--grep', 'echo "n2"')).to.deep.equal([2]);
    expect(await found('export', '--session', 'aa')).to.deep.equal([0, 1]);
    expect(await found('search', 'absent')).to.deep.equal([]);
    expect((await runAic(scratch, ['audit', 'search', '--since', 'noon'])).code).to.equal(2);
  });

  it('shows the newest 20 without terminal escapes, and exports the stored bytes', async () => {
    const { scratch, files } = await homeWithLog();
    const { stdout } = await runAic(scratch, ['audit', 'tail']);
    expect(stdout.trimEnd().split('\n')).to.have.length(20);
    expect(stdout)
      .to.contain('N29')
      .and.not.match(/[\x1b\x9b]/);
    expect((await runAic(scratch, ['audit', 'export'])).stdout).to.equal(readFileSync(files.log, 'utf8'));
  });
});
