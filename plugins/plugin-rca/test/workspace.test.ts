import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import { changeStatus } from '../src/incident/change-status.ts';
import { diagnoseIncident } from '../src/incident/diagnose-incident.ts';
import { findSimilar } from '../src/incident/find-similar.ts';
import { addHypothesis, judgeHypothesis } from '../src/incident/hypotheses.ts';
import { readAttachment } from '../src/incident/read-attachment.ts';
import { slugOf } from '../src/incident/start-incident.ts';
import { findIncident, listIncidents } from '../src/store/catalog.ts';
import { checkIncidents } from '../src/store/check-incidents.ts';
import { readEvidence } from '../src/store/evidence-file.ts';
import { diagnosis, everythingIn, failureOf, finding, minutesAgo, workbench } from './workbench.ts';

describe('an incident', () => {
  it('is private, and keeps no secret or address, even in its id', async () => {
    const { start, note, path, scratch } = workbench();
    const meta = await start('Café down at 10.20.30.40 password=hunter2hunter2');
    await note(meta, 'mail ann@example.org, token: ghp_' + 'a1B2'.repeat(9));
    expect(meta.id).to.match(/^\d{8}-\d{6}-cafe-down-at-password$/);
    expect(everythingIn(scratch)).not.to.match(/hunter2|10.20.30.40|ann@example|a1B2a1B2/);
    const modes = ['', 'meta.json', 'evidence.jsonl'].map((name) => statSync(path(meta, name)).mode & 0o777);
    expect(modes).to.deep.equal([0o700, 0o600, 0o600]);
  });

  it('has a valid slug whatever its title', () => {
    expect(slugOf('디스크 가득 참')).to.equal('incident');
    const isValid = (title) => /^[a-z\d](?:[a-z\d-]{0,46}[a-z\d])?$/.test(slugOf(title));
    fc.assert(fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.lorem({ maxCount: 30 })), isValid), { seed: 8 });
  });

  it('is found by a unique prefix, or as the last updated', async () => {
    const { host, start, note, path } = workbench();
    const [first, second] = [await start('alpha'), await start('beta')];
    writeFileSync(path(second, 'meta.json'), JSON.stringify({ ...second, updated_at: minutesAgo(1) }));
    await note(first, 'more');
    expect(findIncident(host).id).to.equal(first.id);
    expect(findIncident(host, second.id.slice(0, -2)).id).to.equal(second.id);
    expect(() => findIncident(host, '2')).to.throw('2 is ambiguous');
    expect(() => findIncident(host, '../..')).to.throw("No incident's id starts with");
    expect(() => findIncident(host, '')).to.throw('is empty');
  });

  it('is found by the words in its id, which never win over the start of another id', async () => {
    const { host, start } = workbench();
    const [slow] = [await start('API slow'), await start('API down'), await start('2 disks full')];
    expect(findIncident(host, 'api-s').id).to.equal(slow.id);
    expect(() => findIncident(host, 'api')).to.throw('api is ambiguous: it fits 2');
    expect(() => findIncident(host, '2')).to.throw('it fits 3');
  });

  it('names the reason why an attachment cannot be read', async () => {
    const { message } = await failureOf(() => readAttachment(workbench().host, 'nope.log'));
    expect(message).to.equal('nope.log cannot be read: no such file or directory.');
  });

  it('keeps its times through a repeated step, and loses them when reopened', async () => {
    const { host, start } = workbench();
    const meta = await start('slow');
    const { mitigated_at } = await changeStatus(host, meta, 'mitigate');
    const { closed_at } = await changeStatus(host, meta, 'close');
    expect(await changeStatus(host, meta, 'close', 'late word')).to.include({ mitigated_at, closed_at });
    expect(readEvidence(host, meta).at(-1).body).to.equal('late word');
    expect((await failureOf(() => changeStatus(host, meta, 'mitigate'))).code).to.equal('rca.closed');
    expect(await changeStatus(host, meta, 'reopen')).to.include({
      status: 'open',
      mitigated_at: null,
      closed_at: null,
    });
  });

  it('that is damaged is named, left alone, and hides no other', async () => {
    const { host, start, path, warnings } = workbench();
    const [bad, good] = [await start('bad'), await start('good')];
    writeFileSync(path(bad, 'meta.json'), '{"id":');
    writeFileSync(path(good, 'hypotheses.json'), '[{');
    expect(listIncidents(host).map(({ id }) => id)).to.deep.equal([good.id]);
    expect(warnings.join()).to.contain(`${path(bad, 'meta.json')} is damaged`);
    expect((await failureOf(() => addHypothesis(host, good, 'x'))).code).to.equal('rca.damaged');
    expect(readFileSync(path(good, 'hypotheses.json'), 'utf8')).to.equal('[{');
    expect(checkIncidents(host).detail).to.contain('2 of 2 incidents cannot be read');
  });
});

describe('a hypothesis', () => {
  it('links only to evidence that exists, counts each once, and stays settled', async () => {
    const { host, start, note } = workbench();
    const meta = await start('slow');
    await note(meta, 'pool at 100');
    await addHypothesis(host, meta, 'pool exhausted');
    const judge = (verdict, grounds) => judgeHypothesis(host, meta, 'h1', verdict, grounds);
    expect((await failureOf(() => judge('support', { evidence: ['E9'] }))).message).to.contain('no evidence E9');
    await judge('support', { evidence: ['e2', '2'] });
    expect(await judge('support', { evidence: ['E2'] })).to.deep.include({ status: 'supported', support: 1 });
    expect(await judge('confirm', {})).to.deep.include({ status: 'confirmed', supported_by: ['E2', 'E3'] });
    expect(await judge('refute', { note: 'doubt' })).to.deep.include({ status: 'confirmed', refuted_by: ['E4'] });
  });
});

describe('an attachment', () => {
  it('is refused, with the cause, unless it is text of a bounded size', async () => {
    const { host, scratch } = workbench();
    const refusals = {
      [scratch.write('a.gz', gzipSync('log'))]: 'binary',
      [scratch.write('empty', '\n')]: 'is empty',
      [scratch.cwd]: 'directory',
      missing: 'no such file',
      [scratch.write('big', 'x'.repeat(9 << 20))]: 'larger than 8 MiB',
    };
    for (const [file, cause] of Object.entries(refusals)) {
      expect((await failureOf(() => readAttachment(host, file))).message).to.contain(cause);
    }
  });
});

describe('a proposed incident', () => {
  const proposal = { key: 'disk:/var', title: 'Disk full', source: 'monitor', evidence: [diagnosis()] };
  const propose = async (host, more = {}) =>
    (await host.emit('incident.proposed', { ...proposal, ...more }))[0].incidentId;
  const end = (host) => host.emit('fault.ended', { key: proposal.key, source: 'monitor', summary: 'back to 40%' });

  it('is opened once for one fault, however many propose it at once', async () => {
    const { host } = workbench();
    const ids = await Promise.all(['sev3', 'sev1', 'sev2'].map((severity) => propose(host, { severity })));
    expect(new Set(ids).size).to.equal(1);
    expect(findIncident(host)).to.include({ severity: 'sev1', evidence_count: 4 });
    expect(await propose(host, { key: 'memory' })).not.to.equal(ids[0]);
  });

  it('takes a fault that flaps, but not one that comes after it is closed', async () => {
    const { host } = workbench();
    expect(await end(host)).to.deep.equal([]);
    const id = await propose(host, { startedAt: '0001-01-01T00:00:00Z' });
    expect(await end(host)).to.deep.equal([{ incidentId: id }]);
    expect(await propose(host)).to.equal(id);
    expect(findIncident(host)).to.include({ fault_ended_at: null }).and.not.have.property('started_at');
    await changeStatus(host, findIncident(host), 'close');
    expect(await propose(host)).not.to.equal(id);
  });

  it("is not the default by its recovery, and warns where it takes the place of the user's own", async () => {
    const { host, start, warnings } = workbench();
    await propose(host);
    const own = await start('Uploads fail');
    await end(host);
    expect([findIncident(host).id, warnings]).to.deep.equal([own.id, []]);
    const id = await propose(host, { key: 'memory' });
    expect(findIncident(host).id).to.equal(id);
    expect(warnings.join()).to.include(`This takes ${id}`).and.include(own.id);
  });

  it('about another host takes nothing from this one but the commands', async () => {
    const bench = workbench();
    const at = minutesAgo(1);
    bench.told.push(
      { at, kind: 'change', title: 'disk.grew /here: +1 GB' },
      { at, kind: 'alert', title: 'crit: disk /here' },
      { at, kind: 'snapshot', title: 'snapshot', metrics: { 'disk /here %': 99 } },
      { at, kind: 'alert', title: 'Down fired', host: '10.1.2.3:9100' },
      { at, kind: 'command', title: 'ssh bastion' },
    );
    const id = await propose(bench.host, { title: 'Down on 10.1.2.3:9100', host: '10.1.2.3:9100' });
    expect((await bench.report({ id })).markdown)
      .to.include('Down fired')
      .and.include('ssh bastion')
      .and.not.include('/here');
    expect(everythingIn(bench.scratch)).not.to.include('10.1.2.3');
    const failure = await failureOf(() => diagnoseIncident(bench.host, findIncident(bench.host, id), {}));
    expect(failure.message).to.include('There are no facts about 10.1.2.3:9100');
  });

  it('is a new one after the recurrence window', async () => {
    const { scratch } = workbench();
    scratch.writeConfig('[rca]\nrecurrence_window = 0');
    const { host } = workbench(scratch);
    const id = await propose(host);
    await end(host);
    expect(await propose(host)).not.to.equal(id);
  });
});

describe('similar incidents', () => {
  it('are ranked by the leading finding, and not by a rule that fires many times', async () => {
    const { host } = workbench();
    const noise = ['a', 'b', 'c'].map((subject) => finding('memory.oom-kill', subject));
    const disk = finding('disk.full', '/var');
    for (const [title, ...findings] of [
      ['disk', disk],
      ['noise', ...noise],
      ['now', disk, ...noise],
    ]) {
      await host.emit('incident.proposed', { key: title, title, source: 'test', evidence: [diagnosis(...findings)] });
    }
    const now = listIncidents(host).find(({ title }) => title === 'now');
    expect(findSimilar(host, now).map(({ title }) => title)).to.deep.equal(['disk', 'noise']);
  });

  it('share findings, or words where there are none, and tell how they were closed', async () => {
    const { host, start } = workbench();
    const withFindings = async (title, ...findings) => {
      const meta = await start(title);
      await host.emit('evidence.offered', { ...diagnosis(...findings), incident: meta.id });
      return meta;
    };
    const sameDisk = await withFindings('uploads fail', finding('disk.full', '/var'));
    await addHypothesis(host, sameDisk, 'logrotate was off');
    await judgeHypothesis(host, sameDisk, 'H1', 'confirm');
    await changeStatus(host, sameDisk, 'close', 'turned it on');
    await withFindings('builds fail', finding('disk.full', '/home'));
    await withFindings('checkout errors', finding('memory.low', 'memory'));
    await start('checkout errors again');
    await start('printer jam');

    const similar = findSimilar(host, await withFindings('checkout errors', finding('disk.full', '/var')));
    expect(similar.map(({ title }) => title)).to.deep.equal(['uploads fail', 'builds fail', 'checkout errors again']);
    expect(similar[0]).to.include({ cause: 'logrotate was off', resolution: 'turned it on' });
  });
});
