import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { nextRotatedLog, rotatedLogs } from '@aic/engine/audit/audit-files';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { checkout } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { auditHome } from './audit-home.ts';

function startWriter(env: Record<string, string>, count: number) {
  const child = spawn(process.execPath, ['--import=tsx', join(import.meta.dirname, 'fixtures/writer.ts')], {
    cwd: checkout,
    env: { ...env, COUNT: String(count) },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const writer = { child, kept: 0, closed: once(child, 'close') };
  createInterface(child.stdout).on('line', () => writer.kept++);
  return writer;
}

describe('the audit log under stress', () => {
  it('stays intact, and loses nothing that it accepted, while parallel writers rotate it and are killed', async () => {
    const home = await auditHome();
    const writers = [0, 1, 2, 3].map(() => startWriter(home.scratch.env, 2000));
    try {
      for (const writer of writers) {
        await waitFor('a writer to get going', () => writer.kept >= 15);
        expect((await home.verify()).problems).to.deep.equal([]);
        writer.child.kill('SIGKILL');
        await writer.closed;
      }
    } finally {
      for (const { child } of writers) child.kill('SIGKILL');
    }
    await home.record();
    expect((await home.verify()).status).to.equal('intact');
    const entries = await home.entries();
    for (const { child, kept } of writers) {
      expect(entries.filter(({ data }) => (data as { pid: number }).pid === child.pid).length).to.be.within(
        kept,
        kept + 1,
      );
    }

    const rotated = rotatedLogs(home.files);
    expect(rotated.length).to.be.above(3);
    rmSync(rotated[1]!);
    expect((await home.verify()).problems[0]?.reason).to.contain('are missing');
  });

  it('keeps the order of events that arrive together', async () => {
    const home = await auditHome();
    const { audit } = scratchEngine(home.scratch);
    const numbers = [...Array(200).keys()];
    await Promise.all(numbers.map((n) => audit.record('test', { n })));
    expect((await home.entries()).map(({ data }) => data)).to.deep.equal(numbers.map((n) => ({ n })));
    expect((await home.verify()).status).to.equal('intact');
  });

  type Home = Awaited<ReturnType<typeof auditHome>>;
  const CRASHES: Record<string, (home: Home) => unknown> = {
    'in the middle of a line': ({ files }) => appendFileSync(files.log, '{"seq":2,"ts":"2026-'),
    'that left zeros': ({ files }) => appendFileSync(files.log, Buffer.alloc(300)),
    'just after rotating': ({ files }) => renameSync(files.log, nextRotatedLog(files)),
    'before the first head': ({ files }) => [files.head, files.anchor].forEach((file) => rmSync(file)),
    'before the anchor': ({ files }) => rmSync(files.anchor),
    'between the line and the head': async ({ files, record }) => {
      const head = readFileSync(files.head);
      await record();
      writeFileSync(files.head, head);
    },
  };
  for (const [name, crash] of Object.entries(CRASHES)) {
    it(`does not take a crash ${name} for tampering`, async () => {
      const home = await auditHome(2);
      await crash(home);
      const { status, entries } = await home.verify();
      expect(status).to.equal('intact');
      await home.record();
      expect(await home.verify()).to.include({ status: 'intact', entries: entries + 1 });
    });
  }
});

describe('an audit log that cannot be written', () => {
  it('has lines wait in the runtime folder, and join later with their own times', async () => {
    const home = await auditHome(1);
    renameSync(home.files.log, `${home.files.log}.aside`);
    mkdirSync(home.files.log);
    expect((await home.record('meanwhile', { n: 1 })).join()).to.contain(home.scratch.paths.runtime);
    const before = new Date().toISOString();
    expect(await home.verify()).to.include({ status: 'unreadable', waiting: 1 });

    rmSync(home.files.log, { recursive: true });
    renameSync(`${home.files.log}.aside`, home.files.log);
    await home.record('later');
    const [, joined, later] = await home.entries();
    expect(joined).to.deep.include({ kind: 'meanwhile', data: { n: 1, deferred: true } });
    expect(joined!.ts <= before).to.equal(true);
    expect(later?.kind).to.equal('later');
    expect(await home.verify()).to.include({ status: 'intact', entries: 3, waiting: 0 });
  });

  it('rejects `record`, and only warns from `tryRecord`, when there is nowhere to wait either', async () => {
    const { scratch } = await auditHome();
    for (const folder of [scratch.paths.state, scratch.paths.runtime]) scratch.write(folder, 'not a folder');
    const engine = scratchEngine(scratch);
    expect(await engine.audit.record('test', {}).catch((error) => error.code)).to.equal('audit.unwritable');
    await engine.audit.tryRecord('test', {});
    expect(engine.warnings.join()).to.contain('not audited');
  });
});
