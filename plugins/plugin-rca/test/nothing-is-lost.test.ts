import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { needs } from '@aic/test-kit/needs';
import { binPath, runProgram } from '@aic/test-kit/run-program';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { buildSync } from 'esbuild';
import { changeStatus } from '../src/incident/change-status.ts';
import { judgeHypothesis } from '../src/incident/hypotheses.ts';
import { findIncident } from '../src/store/catalog.ts';
import { readEvidence } from '../src/store/evidence-file.ts';
import { readHypotheses } from '../src/store/hypotheses-file.ts';
import { workbench } from './workbench.ts';

const linesOf = (text) => text.split('\n').filter(Boolean);
const storedNotes = (host) =>
  readEvidence(host, findIncident(host)).map(({ id, body }) => `${id} ${body.split('\n')[0]}`);
const jsonIn = (file) => JSON.parse(readFileSync(file, 'utf8'));

describe("the Rust tool's incident", () => {
  const meta = { id: '20260301-091500-api-slow' };
  const times = { created_at: '2026-03-01T09:15:00.123456789+00:00', updated_at: '2026-03-01T09:40:00Z' };

  function rustBench(save = (text) => text) {
    const bench = workbench();
    const write = (name, text) => bench.scratch.write(bench.path(meta, name), save(text));
    const evidence = [
      {
        id: 'E1',
        at: times.created_at,
        kind: 'lifecycle',
        title: 'incident opened',
        source: 'aic rca start',
        body: 'p99 up',
      },
      {
        id: 'E5',
        at: '2026-03-01T09:20:00.120Z',
        kind: 'note',
        title: '메모',
        source: 'chat',
        body: '풀 고갈',
        team: 'db',
      },
    ];
    write(
      'meta.json',
      JSON.stringify(
        { ...meta, title: 'API slow', status: 'open', ...times, evidence_count: 2, owner: 'ann' },
        null,
        2,
      ),
    );
    write('evidence.jsonl', evidence.map((line) => JSON.stringify(line)).join('\n'));
    write(
      'hypotheses.json',
      JSON.stringify([{ id: 'H3', text: 'pool', status: 'supported', support: 2, refute: 0, ...times, rank: 1 }]),
    );
    return bench;
  }

  it('opens whole, also after an editor on Windows has saved it', async () => {
    const { markdown } = await rustBench().report(meta);
    expect(markdown).to.contain('메모: 풀 고갈 [E5]').and.contain('On 2026-03-01 at 09:15 UTC').and.contain('pool');
    const windows = rustBench((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    expect((await windows.report(meta)).markdown).to.equal(markdown);
    expect(windows.warnings).to.deep.equal([]);
  });

  it('keeps its unknown keys and exact times when it is changed, and its ids go on', async () => {
    const { host, note, path } = rustBench();
    const before = readFileSync(path(meta, 'evidence.jsonl'), 'utf8');
    expect((await note(findIncident(host), 'more')).id).to.equal('E6');
    await judgeHypothesis(host, findIncident(host), 'H3', 'support', { evidence: ['E6'] });
    await changeStatus(host, findIncident(host), 'close');
    expect(jsonIn(path(meta, 'meta.json'))).to.include({
      owner: 'ann',
      created_at: times.created_at,
      evidence_count: 4,
    });
    expect(jsonIn(path(meta, 'hypotheses.json'))[0]).to.include({ rank: 1, support: 3 });
    expect(readFileSync(path(meta, 'evidence.jsonl'), 'utf8').startsWith(`${before}\n`)).to.equal(true);
  });
});

describe('evidence', () => {
  const env = { NODE_PATH: join(checkout, 'node_modules') };
  let writer;
  before(() => {
    writer = join(scratchHome().root, 'writer.cjs');
    const entryPoints = [join(checkout, 'plugins/plugin-rca/test/fixtures/writer.ts')];
    const external = Object.keys(jsonIn(join(checkout, 'package.json')).dependencies);
    const supported = { 'dynamic-import': false };
    buildSync({ entryPoints, outfile: writer, bundle: true, platform: 'node', external, supported, logLevel: 'error' });
  });

  it('repeats no id after a torn line, a stale count or a deleted line', async () => {
    const { host, start, note, path, warnings } = workbench();
    const meta = await start('slow');
    const [stale, file] = [readFileSync(path(meta, 'meta.json')), path(meta, 'evidence.jsonl')];
    await note(meta, 'second');
    writeFileSync(path(meta, 'meta.json'), stale);
    appendFileSync(file, '{"id":"E3","at":"20');
    expect(findIncident(host).evidence_count).to.equal(2);
    expect((await note(meta, 'third')).id).to.equal('E4');
    expect(storedNotes(host)).to.deep.equal(['E1 slow', 'E2 second', 'E4 third']);
    expect(warnings.join()).to.contain('line 3 is incomplete');
    writeFileSync(file, '');
    expect((await note(meta, 'fourth')).id).to.equal('E5');
  });

  it('from 20 processes at once is all kept', async function () {
    this.timeout(120_000);
    const { host, scratch, start } = workbench();
    const meta = await start('busy');
    const runs = await Promise.all(
      Array.from({ length: 20 }, () => runProgram(scratch, [process.execPath, writer, '3'], { env })),
    );
    expect(runs.map(({ stderr }) => stderr).join('')).to.equal('');
    expect(storedNotes(host).slice(1)).to.have.members(runs.flatMap(({ stdout }) => linesOf(stdout)));
    expect(new Set(readEvidence(host, meta).map(({ id }) => id)).size).to.equal(61);
    expect(new Set(readHypotheses(host, meta).map(({ id }) => id)).size).to.equal(20);
    expect(findIncident(host).evidence_count).to.equal(61);
  });

  it('of incidents opened at once under one title goes to as many folders', async () => {
    const { start } = workbench();
    const opened = await Promise.all(Array.from({ length: 20 }, () => start('same')));
    expect(new Set(opened.map(({ id }) => id)).size).to.equal(20);
  });

  it('that was acknowledged outlives writers that are killed as they write', async function () {
    this.timeout(120_000);
    const { host, scratch, start, note } = workbench();
    const meta = await start('killed', { confidential: true });
    let acknowledged = '';
    for (let round = 1; round <= 5; round++) {
      const child = spawn(process.execPath, [writer, '2000', '2000'], { env: { ...scratch.env, ...env } });
      child.stdout.on('data', (chunk) => (acknowledged += chunk));
      const closed = once(child, 'close');
      await waitFor('a note', () => acknowledged.includes(`note ${round} of ${child.pid}`)).finally(() =>
        child.kill('SIGKILL'),
      );
      await closed;
    }
    await note(meta, 'after');
    const stored = storedNotes(host);
    expect(stored).to.include.members(linesOf(acknowledged));
    expect(new Set(stored.map((line) => line.split(' ')[0])).size).to.equal(stored.length);
    expect(findIncident(host).evidence_count).to.equal(stored.length);
  });

  it('that was acknowledged outlives a full disk', async function () {
    const { host, scratch, start, note } = workbench();
    const meta = await start('full');
    const { data } = scratch.paths;
    const isolate = ['unshare', ...(process.getuid() === 0 ? [] : ['--map-root-user']), '--mount'];
    const mount = ['mount', '-t', 'tmpfs', '-o', 'size=64k', 'tmpfs', data];
    needs(this, 'a mount namespace', spawnSync(isolate[0], [...isolate.slice(1), ...mount]).status === 0);

    // The small disk ends with its namespace, so its files are copied in and out.
    const copy = join(scratch.root, 'copy');
    cpSync(data, copy, { recursive: true });
    const script = `"$@" && cp -a "$COPY/." "$DATA" && "$NODE" "$WRITER" 100 1500 2>/dev/null
      "$NODE" "$AIC" rca note "$(seq 2000)"; "$NODE" "$AIC" rca start another; cp -a "$DATA" "$COPY.after"`;
    const names = { COPY: copy, DATA: data, NODE: process.execPath, WRITER: writer, AIC: binPath('aic') };
    const { stdout, stderr } = await runProgram(scratch, [...isolate, 'sh', '-c', script, 'sh', ...mount], {
      env: { ...env, ...names },
    });
    cpSync(`${copy}.after`, data, { recursive: true });

    expect(stderr.match(/could not be saved.*no space left/g)).to.have.length(2);
    expect(linesOf(stdout).length).to.be.within(5, 99);
    expect(storedNotes(host).slice(1)).to.deep.equal(linesOf(stdout));
    const { id } = await note(meta, 'room again');
    expect(storedNotes(host).filter((line) => line.startsWith(`${id} `))).to.deep.equal([`${id} room again`]);
  });
});
