import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planPurge } from '@aic/engine/host/purge/plan-purge';
import { runPurge } from '@aic/engine/host/purge/run-purge';
import { destroyKeyring } from '@aic/engine/store/destroy-keyring';
import { keyringPath } from '@aic/engine/store/keyring-file';
import { masterKeyFile } from '@aic/engine/store/master-key';
import { rotateKeys } from '@aic/engine/store/rotate-keys';
import { runAic } from '@aic/test-kit/run-program';
import { expect } from 'chai';
import { tools } from '../src/hooks/tools.ts';
import { changeStatus } from '../src/incident/change-status.ts';
import { addHypothesis, judgeHypothesis } from '../src/incident/hypotheses.ts';
import { findIncident, listIncidents } from '../src/store/catalog.ts';
import { diagnosis, everythingIn, failureOf, finding, minutesAgo, workbench } from './workbench.ts';

async function purge({ engine }, scope) {
  await runPurge(engine, scope, await planPurge(engine, scope));
}

describe('a confidential incident', () => {
  it('leaves none of its words on disk, and reads whole after a rotation', async () => {
    const { host, engine, scratch, start, note, told, report } = workbench();
    told.push({ at: minutesAgo(1), kind: 'command', title: 'grep zebra1' });
    const meta = await start('zebra2', { symptom: 'zebra3', confidential: true });
    await note(meta, 'zebra4');
    await host.emit('evidence.offered', diagnosis(finding('disk.full', 'zebra5')));
    await addHypothesis(host, meta, 'zebra6');
    await judgeHypothesis(host, meta, 'H1', 'confirm', { note: 'zebra7' });
    await changeStatus(host, meta, 'close', 'zebra8');
    expect((await report(meta, { write: true, html: true })).files).to.deep.equal([]);
    expect(everythingIn(scratch)).not.to.contain('zebra');

    await rotateKeys(engine);
    const { markdown } = await workbench(scratch).report(meta);
    expect(new Set(markdown.match(/zebra\d/g)).size).to.equal(8);
  });

  it('is not shown to a model by any tool', async () => {
    const { host, start } = workbench();
    await start('zebra hush', { confidential: true });
    const [list, read, similar] = tools();
    expect((await failureOf(() => read.run({}, { host }))).code).to.equal('rca.confidential');
    const { id } = await start('zebra');
    for (const tool of [list, read, similar]) {
      expect(await tool.run({ incident: id }, { host }))
        .to.contain(id)
        .and.not.contain('hush');
    }
  });

  it('says that its key is lost, while clear ones stay usable', async () => {
    const before = workbench();
    const [secret, clear] = [await before.start('hush', { confidential: true }), await before.start('plain')];
    rmSync(masterKeyFile(before.scratch.paths));
    const { host, engine, note, report } = workbench(before.scratch);
    expect(() => findIncident(host, secret.id)).to.throw(/master key .* is missing/);
    expect(listIncidents(host).map(({ title }) => title)).to.have.members(['plain', '(cannot be read)']);
    await note(clear, 'from 10.1.2.3');
    expect((await report(clear)).markdown).to.contain('from ipv4_');
    expect(existsSync(masterKeyFile(engine.paths))).to.equal(false);

    await destroyKeyring(engine);
    expect(() => findIncident(host, secret.id)).to.throw(`The key of incident:${secret.id} is not in`);
  });
});

describe('a purge', () => {
  it('of an incident takes its key and its own aliases, and leaves those that are shared', async () => {
    const bench = workbench();
    const { host, scratch, start, note, path } = bench;
    const [gone, kept] = [await start('one', { confidential: true }), await start('two', { confidential: true })];
    const { body } = await note(gone, '10.1.1.1 10.2.2.2');
    await note(kept, '10.2.2.2');
    await purge(bench, { kind: 'incident', id: gone.id });

    expect(existsSync(path(gone))).to.equal(false);
    expect(Object.keys(JSON.parse(readFileSync(keyringPath(scratch.paths), 'utf8')).keys)).not.to.contain(
      `incident:${gone.id}`,
    );
    expect(workbench(scratch).host.forTerminal(body)).to.match(/^ipv4_\w+ 10\.2\.2\.2$/);
    expect(findIncident(host).title).to.equal('two');
    expect(readFileSync(join(scratch.paths.state, 'audit.log'), 'utf8')).to.contain(`"removed":["incident ${gone.id}"`);
  });

  it('works when the master key is lost', async () => {
    const { scratch, start, path } = workbench();
    const meta = await start('one', { confidential: true });
    rmSync(masterKeyFile(scratch.paths));
    await purge(workbench(scratch), { kind: 'incident', id: meta.id });
    expect(existsSync(path(meta))).to.equal(false);
  });

  it('goes on past what it cannot remove, and then fails', async () => {
    const { engine } = workbench();
    const removed = [];
    const items = [
      { description: 'stuck', remove: () => Promise.reject(new Error('busy')) },
      { description: 'loose', remove: () => void removed.push('loose') },
    ];
    expect((await failureOf(() => runPurge(engine, { kind: 'all' }, items))).message).to.contain('stuck (busy)');
    expect(removed).to.deep.equal(['loose']);
  });

  it('needs a yes and one clear scope, goes by age or takes all, and keeps the audit chain', async () => {
    const { host, scratch, start, path } = workbench();
    const [old, recent] = [await start('old'), await start('recent 10.3.3.3')];
    writeFileSync(path(old, 'meta.json'), JSON.stringify({ ...old, updated_at: minutesAgo(60 * 24 * 40) }));
    const bundles = ['old.md', 'new.md'].map((name) => scratch.write(join(scratch.paths.data, 'bundles', name), 'x'));
    utimesSync(bundles[0], 1, 1);
    const aic = (...args) => runAic(scratch, args);

    const refused = await Promise.all(
      [['--all'], ['--yes'], ['--older-than', '30', '--yes']].map((args) => aic('purge', ...args)),
    );
    expect(refused.map(({ code }) => code)).to.deep.equal([1, 2, 2]);
    expect((await aic('purge', '--older-than', '30d', '--yes')).stdout).to.contain('1 incident (1 not closed)');
    expect([path(old), path(recent), ...bundles].map(existsSync)).to.deep.equal([false, true, false, true]);

    expect((await aic('purge', '--all', '--yes')).code).to.equal(0);
    expect(listIncidents(host)).to.deep.equal([]);
    expect([bundles[1], keyringPath(scratch.paths), masterKeyFile(scratch.paths)].filter(existsSync)).to.deep.equal([]);
    expect((await aic('audit', 'verify')).code).to.equal(0);
  });
});
