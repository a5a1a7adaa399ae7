import { collectFacts } from '@aic/engine/diagnostics/collect/collect-facts';
import { saveProbeGrant } from '@aic/engine/effects/probe-grants';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const probe = (id, source) => ({ id, summary: id, topics: ['team'], sources: [source] });
const engineWith = (...probes) => scratchEngine(scratchHome(), [{ plugin: 'team', hooks: { probes: () => probes } }]);
const collect = (probes, options) =>
  collectFacts(engineWith(...probes), { ids: probes.map(({ id }) => id), ...options });
const silent = probe('silent', { collect: () => new Promise(() => undefined) });

describe('collecting facts', () => {
  it('gives a result for a probe that hangs or throws, and keeps the others', async () => {
    const throwing = probe('throwing', { collect: () => JSON.parse('{') });
    const absent = probe('absent', { files: ['/no/such/file'], parse: (text) => text });
    const results = await collect([silent, throwing, absent, probe('well', { collect: () => 7 })], { deadlineMs: 500 });
    expect(results.map(({ status }) => status)).to.deep.equal(['timeout', 'error', 'unavailable', 'ok']);
  });

  it('takes every first sample before any second one', async () => {
    const order = [];
    const sampling = (id) => probe(id, { collect: (context) => context.sampleTwice(() => order.push(id)) });
    await collect([sampling('a'), sampling('b')]);
    expect(order).to.deep.equal(['a', 'b', 'a', 'b']);
  });

  it('stops when interrupted', async () => {
    const interrupt = new AbortController();
    const interrupting = probe('interrupting', { collect: () => interrupt.abort(new Error('interrupted')) });
    const error = await collect([silent, interrupting], { signal: interrupt.signal }).catch((caught) => caught);
    expect(error.message).to.equal('interrupted');
  });

  it('starts no program that a probe does not declare', async () => {
    const [result] = await collect([probe('sly', { collect: (context) => context.run(['uname']) })]);
    expect(result).to.include({ status: 'denied', detail: 'it does not declare uname' });
  });

  it("runs a plugin's own program only once the user has granted it", async () => {
    const argv = [scratchHome().write('team-status', '#!/bin/sh\necho fine\n', 0o755)];
    const engine = engineWith(probe('status', { argv, parse: (text) => text.trim() }));
    const [denied] = await collectFacts(engine, { ids: ['status'] });
    expect(denied).to.deep.include({ status: 'denied', ungranted: argv });
    expect(denied.detail).to.include('aic probes run status');
    await saveProbeGrant(engine, { plugin: 'team', argv });
    expect((await collectFacts(engine, { ids: ['status'] }))[0]).to.include({ status: 'ok', facts: 'fine' });
  });
});
