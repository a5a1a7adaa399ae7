import { privateHost } from '@aic/test-kit/private-host';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';

describe('snapshots, with real processes', () => {
  it('are taken by aicd when a disk fills, with one incident for the fault', async function () {
    const scratch = scratchHome();
    scratch.writeConfig('[aicd.monitor]\nenabled = true\n[snapshot]\nrecord = true\nauto_rca = true\n');
    const host = await privateHost(this, scratch);
    const json = async (...args: string[]) => JSON.parse((await runAic(scratch, [...args, '--json'])).stdout);
    const point = `${scratch.cwd}/small`;
    const incidents = async () =>
      (await json('rca', 'status')).filter(({ title }: { title: string }) => title.includes(point));
    const evidenceCount = async () => (await incidents())[0]?.evidence_count ?? 0;
    try {
      await host.shell('mkdir small; mount -t tmpfs -o size=8m none small');
      expect((await host.aic(['daemon', 'start'])).code).to.equal(0);
      await host.shell('head -c 8000k /dev/zero > small/dump');
      const opened = await waitFor('an incident', evidenceCount, 60_000);
      const { snapshots } = await json('snapshot', 'list');
      expect(snapshots.filter(({ memo }: { memo: string }) => memo.includes(point))).to.have.length(1);

      // A new monitor finds the same fault.
      await host.aic(['daemon', 'restart']);
      await waitFor('more evidence', async () => (await evidenceCount()) > opened, 60_000);
      await host.shell('rm small/dump');
      const [{ id }, ...others] = await incidents();
      expect(others).to.deep.equal([]);
      const report = async () => (await runAic(scratch, ['rca', 'timeline', id])).stdout;
      await waitFor('the recovery', async () => (await report()).includes('Back to normal'), 60_000);
    } finally {
      await host.end();
    }
  });

  it('are all kept when 20 commands capture at once into a full store', async () => {
    const scratch = scratchHome();
    const old = { schema_version: 1, captured_at: '2026-01-01T00:00:00Z', kind: 'periodic', body: '## host\n' };
    scratch.write(`${scratch.paths.data}/snapshots/snapshots.jsonl`, `${JSON.stringify(old)}\n`.repeat(200));
    const memos = Array.from({ length: 20 }, (_, index) => `writer ${index}`);
    const runs = await Promise.all(
      memos.map((memo) => runAic(scratch, ['snapshot', 'capture', '--force', '--memo', memo])),
    );
    expect(runs.map(({ code }) => code)).to.deep.equal(Array(20).fill(0));
    const { total, snapshots } = JSON.parse(
      (await runAic(scratch, ['snapshot', 'list', '--limit', '20', '--json'])).stdout,
    );
    expect(total).to.equal(200);
    expect(snapshots.map(({ memo }: { memo: string }) => memo)).to.have.members(memos);
  });
});
