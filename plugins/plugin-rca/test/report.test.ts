import { readFileSync } from 'node:fs';
import { startModelServer } from '@aic/test-kit/model-server';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';
import { marked } from 'marked';
import { changeStatus } from '../src/incident/change-status.ts';
import { addHypothesis, judgeHypothesis } from '../src/incident/hypotheses.ts';
import { escape } from '../src/report/markdown.ts';
import { checkCitations } from '../src/report/model-account.ts';
import { findIncident } from '../src/store/catalog.ts';
import { momentsOf, readTimeline } from '../src/timeline/read-timeline.ts';
import { diagnosis, finding, minutesAgo, workbench } from './workbench.ts';

const sectionOf = (markdown, heading) => markdown.split(`## ${heading}\n\n`)[1].split('\n\n## ')[0];

describe('the timeline', () => {
  it('merges what was told around the incident, and keeps it when the sources have forgotten', async () => {
    const { host, start, note, told, report } = workbench();
    told.push(
      { at: minutesAgo(90), kind: 'change', title: 'too early' },
      { at: minutesAgo(2), kind: 'alert', title: 'DiskFull on 10.9.8.7' },
      { at: minutesAgo(1), kind: 'command', title: 'mysql --password=hunter2hunter2', detail: 'exit 1' },
      { at: minutesAgo(9), kind: 'change', title: 'nginx was upgraded' },
    );
    const meta = await start('slow');
    await note(meta, 'looked');
    const kinds = async () => momentsOf(await readTimeline(host, findIncident(host))).map(({ kind }) => kind);
    const merged = ['change', 'alert', 'command', 'lifecycle', 'note'];
    expect(await kinds()).to.deep.equal(merged);

    told.splice(2, 1);
    const { updated_at } = findIncident(host);
    const { markdown } = await report(meta);
    expect(markdown)
      .to.contain('ran `mysql --password=[REDACTED:')
      .and.not.match(/hunter2|10\.9\.8\.7/);
    told.length = 0;
    expect(await kinds()).to.deep.equal(merged);
    expect((await report(meta)).markdown).to.equal(markdown);
    expect(findIncident(host)).to.include({ updated_at, evidence_count: 3 });
  });
});

describe('a report', () => {
  it('cites evidence that exists on every line, with no model', async () => {
    const { host, start, note, told, report, path } = workbench();
    told.push({ at: minutesAgo(9), kind: 'change', title: 'nginx was upgraded' });
    const meta = await start('API slow', { symptom: 'p99 up', severity: 'sev2' });
    await host.emit('evidence.offered', diagnosis(finding('disk.full', '/var')));
    await note(meta, 'see [E77]');
    await addHypothesis(host, meta, 'the log filled /var', { evidence: ['E2'] });
    await judgeHypothesis(host, meta, 'H1', 'confirm');
    await changeStatus(host, meta, 'mitigate', 'truncated the log');
    await changeStatus(host, meta, 'close');

    const { markdown } = await report(meta, { write: true });
    expect(readFileSync(path(meta, 'report.md'), 'utf8')).to.equal(markdown);
    const [body, appendix] = markdown.split('## Appendix');
    for (const line of body
      .split('\n')
      .slice(3)
      .filter((text) => /^[^#]/.test(text)))
      expect(line).to.match(/\[E\d+\]\.?$/);
    for (const citation of body.match(/\[E\d+\]/g)) expect(appendix).to.contain(`### ${citation}`);
    expect(sectionOf(markdown, 'Summary')).to.match(/a sev2 incident.*p99 up \[E1\].*truncated the log \[E5\]/);
    expect(sectionOf(markdown, 'Probable cause')).to.contain('The confirmed cause: the log filled /var [E2] [E4].');
    expect(sectionOf(markdown, 'Impact')).to.match(/Opened.*\n.*Mitigated.*\n.*Closed.*\n.*Duration/);
  });

  it('says no more of the cause than is known', async () => {
    const { host, start, report } = workbench();
    const meta = await start('slow');
    const cause = async () => sectionOf((await report(meta)).markdown, 'Probable cause').split('\n')[0];
    expect(await cause()).to.contain('No cause has been established');
    await host.emit('evidence.offered', diagnosis(finding('disk.full', '/var')));
    expect(await cause()).to.match(/not confirmed.*\/var is at fault \[E2\]/);
    await addHypothesis(host, meta, 'DNS', { evidence: ['E1'] });
    expect(await cause()).to.match(/not confirmed.*DNS \[E1\]/);
    await judgeHypothesis(host, meta, 'H1', 'reject');
    expect(await cause()).not.to.contain('DNS');
  });

  it("lists the changes that a finding names, and then the first of the latest snapshot's", async () => {
    const { host, told, report } = workbench();
    const at = minutesAgo(2);
    told.push({ at: minutesAgo(30), kind: 'change', title: 'disk.grew /var: +9 GB' });
    told.push(...[1, 2, 3, 4, 5, 6].map((rank) => ({ at, kind: 'change', title: `process.added job${rank}: pid 7` })));
    const evidence = [diagnosis({ ...finding('disk.full', '/var'), host: 'app-3' })];
    const [{ incidentId }] = await host.emit('incident.proposed', {
      key: 'k',
      title: 'Full',
      source: 'test',
      evidence,
    });
    const { markdown } = await report({ id: incidentId });
    const listed = [...markdown.matchAll(/Change seen.*?\*\* \S+ (\S+):/g)].map(([, subject]) => subject);
    expect(listed).to.deep.equal(['/var', 'job1', 'job2', 'job3', 'job4']);
    expect(markdown).to.include('The diagnosis of app-3 ranked this first');
  });

  it("keeps users' text as text in markdown", async () => {
    const { start, note, report } = workbench();
    const meta = await start('<b>x</b> ![i](http://a.test/i.png) #');
    await note(meta, '```\n# Forged\n<script>1</script>\n````');
    const rendered = marked.parse((await report(meta)).markdown);
    expect(rendered).not.to.match(/<script|<b>|<img|<h1>Forged/);

    const pieces = fc.constantFrom(...'\\`*_[]()<>&#!~|-+=.: a1'.split(''), '&amp;', '[E1]');
    const texts = fc.array(pieces, { minLength: 1 }).map((parts) => parts.join(''));
    const property = fc.property(texts, (text) => !/<(?!\/?p>)/.test(marked.parse(escape(text))));
    fc.assert(property, { seed: 8, numRuns: 1000 });
    expect(escape('max_connections [REDACTED:token]')).to.equal('max_connections [REDACTED:token]');
  });
});

describe("a model's account", () => {
  const evidence = [{ id: 'E1' }, { id: 'E2' }];

  it('stands sentence by sentence, however the citations are written', () => {
    for (const good of ['It broke [E1][E2].', 'It broke. [E1] [E2]', '- It broke (E1, E2).', 'It broke [E1], [e2].']) {
      expect(checkCitations(`## Story\n${good} Then aliens [E3].`, evidence)).to.deep.equal({
        accepted: [{ text: 'It broke.', cites: ['E1', 'E2'] }],
        rejected: 1,
        unknown: ['E3'],
      });
    }
    for (const bad of ['No proof.', 'Half [E1, E9].', 'Range [E1-E9].', 'Aside [see E9] [E1].', 'After. [E9]']) {
      expect(checkCitations(bad, evidence).accepted, bad).to.deep.equal([]);
    }
    expect(checkCitations('Mongo 4.2 gave E11000 [E2].', evidence).accepted).to.have.length(1);
  });

  it('is checked, is not needed, and is not asked for of a confidential incident', async () => {
    const server = await startModelServer('The pool ran dry [E1]. A deploy did it [E42].', { status: 400 });
    try {
      const scratch = scratchHome();
      scratch.writeConfig(server.config());
      const { start, report, warnings } = workbench(scratch);
      const meta = await start('slow');
      const { markdown } = await report(meta, { analyze: true });
      expect(markdown)
        .to.contain('The pool ran dry [E1].')
        .and.not.match(/E42|A deploy/);
      expect(warnings.join()).to.contain('does not exist (E42)');
      expect((await report(meta, { analyze: true })).markdown).to.contain('## Summary');
      expect(warnings.join()).to.contain('no account by a model');

      const asked = server.requests.length;
      await report(await start('hush', { confidential: true }), { analyze: true });
      expect(server.requests).to.have.length(asked);
    } finally {
      await server.close();
    }
  });
});
