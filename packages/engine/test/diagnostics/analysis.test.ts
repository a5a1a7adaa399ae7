import { readFileSync, statSync } from 'node:fs';
import { analyse } from '@aic/engine/diagnostics/report/analyse';
import { writeBundle } from '@aic/engine/diagnostics/report/bundle';
import { dropFalseCitations } from '@aic/engine/diagnostics/report/citations';
import { evidenceMarkdown } from '@aic/engine/diagnostics/report/evidence';
import { startModelServer } from '@aic/test-kit/model-server';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const probes = [
  { id: 'disk', status: 'ok', detail: null, lines: ['/var (ext4): 97% full'] },
  { id: 'logs', status: 'ok', detail: null, lines: Array(400).fill('9× app: ERROR no mail for kim@corp.example.org') },
  { id: 'kernel_log', status: 'denied', detail: 'only root may read it', lines: [] },
];
const finding = { severity: 'crit', probe_id: 'disk', message: '/var is 97% full.', evidence: [], effects: [] };
const diagnosis = {
  ...{ host: 'web-1', symptom: 'writes fail', findings: [finding], analysis: null },
  ...{ probes, evidence: evidenceMarkdown(probes) },
};

describe("the model's analysis", () => {
  let server;
  beforeEach(async () => (server = await startModelServer()));
  afterEach(() => server.close());

  function engineWith(format, settings) {
    const home = scratchHome();
    home.writeConfig(server.config(format, settings));
    return scratchEngine(home);
  }

  for (const format of ['openai', 'anthropic']) {
    it(`is one redacted call with no tools (${format})`, async () => {
      server.script('1. The kernel is at fault [kernel_log].\n2. A log grows [disk, crystal_ball].');
      expect(await analyse(engineWith(format), diagnosis)).to.equal('1. A log grows [disk].');
      const [{ body, prompt }, ...others] = server.requests;
      expect(others).to.deep.equal([]);
      expect(body).not.to.have.property('tools');
      expect(prompt).to.include('writes fail').and.include('/var is 97% full').and.include('could not look (denied)');
      expect(prompt).not.to.include('kim@corp');
    });
  }

  it('fits a small window, and keeps the findings', async () => {
    await analyse(engineWith('openai', 'context_tokens = 2048'), diagnosis);
    expect(server.requests[0].prompt).to.include('/var is 97% full').and.have.length.below(5000);
  });

  const failures = {
    'refuses the key': { status: 401 },
    'breaks off': { text: '1. Half a', fault: 'cut' },
    'answers with a web page': { status: 200, body: '<html>Sign in</html>' },
    'cites nothing real': '1. Cosmic rays [sun].',
  };
  for (const [failure, reply] of Object.entries(failures)) {
    it(`is left out, with a warning, when the provider ${failure}`, async () => {
      server.script(reply);
      const engine = engineWith();
      expect(await analyse(engine, diagnosis)).to.equal(null);
      expect(engine.warnings).to.have.length(1);
    });
  }

  it('is not missed when there is no provider', async () => {
    const engine = scratchEngine();
    expect([await analyse(engine, diagnosis), engine.warnings]).to.deep.equal([null, []]);
  });

  it('keeps brackets that are no citations', () => {
    const answer = '1. sshd[412] logs [REDACTED:email] and [docs](https://x) [disk]: run `grep [a] log`.';
    expect(dropFalseCitations(answer, ['disk'])).to.equal(answer);
  });
});

describe('a bundle', () => {
  it('is private and redacted, stays in its folder and replaces no other', async () => {
    const engine = scratchEngine();
    const now = new Date('2026-03-04T05:06:07Z');
    const first = await writeBundle(engine, diagnosis, '../a b', now);
    expect(first).to.equal(`${engine.paths.data}/bundles/.._a_b-20260304-050607.md`);
    expect(await writeBundle(engine, diagnosis, '../a b', now)).not.to.equal(first);
    expect(statSync(first).mode & 0o777).to.equal(0o600);
    expect(readFileSync(first, 'utf8')).to.include('/var is 97% full').and.not.include('kim@corp');
  });
});
