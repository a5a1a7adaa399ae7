import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import fc from 'fast-check';
import { listSnapshots } from '../src/list.ts';
import { findPurgeable } from '../src/purge.ts';
import { readSnapshots } from '../src/store/read.ts';
import { saveSnapshot } from '../src/store/write.ts';
import { ago, aSnapshot, failureOf, snapshotHome } from './snapshot-home.ts';

const RUST_LINES = [
  '{"schema_version":1,"captured_at":"2026-03-01T09:00:00.123456789+00:00","host":null,"cwd":"/srv","kind":"periodic","sections":["host"],"body":"## host\\n서버 10.1.2.3","memo":null,"load":1.0}',
  '{"schema_version":1,"captured_at":"2026-03-01T09:05:00Z","kind":"compare","body":"## disk\\nfull"}',
];

function configured(table: string) {
  const scratch = scratchHome();
  scratch.writeConfig(`[snapshot]\n${table}\n`);
  return snapshotHome(scratch);
}
const memos = (home: ReturnType<typeof snapshotHome>) => readSnapshots(home.host).map(({ memo }) => memo);

describe('the snapshot store', () => {
  it("opens the Rust tool's file, also as Windows saves it", () => {
    const { scratch, file, host, warnings } = snapshotHome();
    for (const text of [RUST_LINES.join('\n'), `\ufeff${RUST_LINES.join('\r\n')}\r\n\r\n`]) {
      scratch.write(file, text);
      expect(listSnapshots(host, 1)).to.deep.equal({
        schema_version: 1,
        total: 2,
        count: 1,
        snapshots: [
          {
            captured_at: '2026-03-01T09:05:00Z',
            kind: 'compare',
            sections: ['disk'],
            host: null,
            cwd: null,
            memo: null,
          },
        ],
      });
    }
    expect(warnings).to.deep.equal([]);
  });

  it('leaves the lines that it keeps exactly as they were', async () => {
    const home = configured('keep = 3');
    home.scratch.write(home.file, `${[JSON.stringify(aSnapshot()), ...RUST_LINES].join('\n')}\n`);
    await saveSnapshot(home.host, aSnapshot());
    expect(home.text().split('\n').slice(0, -2)).to.deep.equal(RUST_LINES);
  });

  it('keeps the newest 200, private and redacted', async () => {
    const home = snapshotHome();
    home.seed(
      ...Array.from({ length: 200 }, (_, index) => aSnapshot({ memo: `${index}`, captured_at: ago(9e5 - index) })),
    );
    await saveSnapshot(home.host, aSnapshot({ memo: 'from 10.1.2.3 with password=hunter2hunter2' }));
    expect(memos(home)).to.have.length(200).and.include('1').and.not.include('0');
    expect(home.text()).not.to.match(/10\.1\.2\.3|hunter2/);
    expect(listSnapshots(home.host, 1).snapshots[0]?.memo).to.match(/^from 10\.1\.2\.3 with password=\[REDACTED/);
    expect(statSync(home.file).mode & 0o777).to.equal(0o600);
  });

  it('drops those past max_age', async () => {
    const home = configured('max_age = "2h"');
    home.seed(aSnapshot({ memo: 'old', captured_at: ago(130) }), aSnapshot({ memo: 'young', captured_at: ago(110) }));
    await saveSnapshot(home.host, aSnapshot({ memo: 'new' }));
    expect(memos(home)).to.deep.equal(['young', 'new']);
  });

  it('keeps a new snapshot although the clock was set back', async () => {
    const home = configured('keep = 1');
    home.seed(aSnapshot({ captured_at: ago(-600) }));
    await saveSnapshot(home.host, aSnapshot({ memo: 'new' }));
    expect(memos(home)).to.deep.equal(['new']);
  });

  for (const line of ['keep = 0', 'keep = "many"', 'max_age = "0d"', 'max_age = 30']) {
    it(`removes nothing under ${line}, and names the line`, async () => {
      const home = configured(line);
      home.seed(aSnapshot({ memo: 'old' }));
      const error = await failureOf(() => saveSnapshot(home.host, aSnapshot()));
      expect(error.exitCode).to.equal(2);
      expect(error.message).to.match(/config\.toml, line 2: snapshot\.(keep|max_age) must/);
      expect(memos(home)).to.deep.equal(['old']);
    });
  }

  it('reads what is whole, wherever a write was cut, and writes on after it', async () => {
    const home = snapshotHome();
    const [whole, torn] = RUST_LINES.map((line) => Buffer.from(line)).reverse() as [Buffer, Buffer];
    const property = fc.asyncProperty(fc.integer({ min: 1, max: torn.length - 1 }), async (cut) => {
      home.scratch.write(home.file, Buffer.concat([whole, Buffer.from('\n'), torn.subarray(0, cut)]));
      await saveSnapshot(home.host, aSnapshot({ memo: 'next' }));
      expect(memos(home)).to.deep.equal([null, 'next']);
      expect(home.warnings.pop()).to.contain('1 line is incomplete');
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it('skips any JSON that is no snapshot', () => {
    const home = snapshotHome();
    const property = fc.property(fc.json(), (json) => {
      home.scratch.write(home.file, `${json}\n${RUST_LINES[1]}\n`);
      expect(listSnapshots(home.host).total).to.equal(1);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('loses nothing of 20 writers, each of which rewrites the file', async () => {
    const home = configured('keep = 20');
    home.seed(...Array.from({ length: 20 }, () => aSnapshot()));
    const names = Array.from({ length: 20 }, (_, index) => `writer ${index}`);
    await Promise.all(names.map((memo) => saveSnapshot(snapshotHome(home.scratch).host, aSnapshot({ memo }))));
    expect(memos(home)).to.have.members(names);
  });

  it('loses nothing that it acknowledged when it is killed', async () => {
    const home = configured('keep = 5');
    const program = fileURLToPath(new URL('fixtures/writer.ts', import.meta.url));
    const writer = spawn(process.execPath, ['--import', 'tsx', program, JSON.stringify(home.scratch)]);
    let printed = '';
    writer.stdout.on('data', (chunk) => (printed += chunk));
    const closed = once(writer, 'close');
    await waitFor('eight snapshots', () => printed.includes('7\n')).finally(() => writer.kill('SIGKILL'));
    await closed;
    home.scratch.write(`${home.file}.1-abc.tmp`, 'left by a rewrite');
    expect(memos(home)).to.include.members(printed.trim().split('\n').slice(-4));
    await saveSnapshot(home.host, aSnapshot({ memo: 'after' }));
    expect(memos(home)).to.have.length(5).and.include('after');
    expect(readdirSync(dirname(home.file))).to.have.members(['.lock', 'snapshots.jsonl']);
  });

  it('gives purge the old ones, or all', async () => {
    const home = snapshotHome();
    home.seed(aSnapshot({ captured_at: ago(90) }), aSnapshot({ memo: 'new' }));
    expect(findPurgeable({ kind: 'incident', id: 'x' }, home.host)).to.deep.equal([]);
    const [old] = findPurgeable({ kind: 'older-than', before: new Date(ago(60)) }, home.host);
    expect([old?.description, memos(home).length]).to.deep.equal(['1 snapshot', 2]);
    await old?.remove();
    expect(memos(home)).to.deep.equal(['new']);
    await findPurgeable({ kind: 'all' }, home.host)[0]?.remove();
    expect(existsSync(home.file)).to.equal(false);
  });
});
