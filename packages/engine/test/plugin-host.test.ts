import { collectFacts } from '@aic/engine/diagnostics/collect/collect-facts';
import { createHost } from '@aic/engine/host/create-host';
import { AicError } from '@aic/plugin-sdk';
import { httpServer } from '@aic/test-kit/http-server';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe("what a team's plugin is handed", () => {
  const engineWith = (hooks, scratch = scratchHome()) => scratchEngine(scratch, [{ plugin: 'team', hooks }]);

  it("fills its settings with the schema's defaults, and leaves the config as it was written", async () => {
    const retry = { properties: { times: { default: 2 } } };
    const properties = { queue: { default: '/srv/jobs' }, loud: { default: true }, retry, other: retry };
    const section = { id: 'team', schema: { type: 'object', properties } };
    const scratch = scratchHome();
    expect(await createHost(scratchEngine(scratch)).settings(section)).to.eql({ queue: '/srv/jobs', loud: true });
    scratch.writeConfig('[team]\nloud = false\n[team.retry]');
    const host = createHost(scratchEngine(scratch));
    expect(await host.settings(section)).to.eql({ queue: '/srv/jobs', loud: false, retry: { times: 2 } });
    expect(host.config('team.queue')).to.equal(undefined);
  });

  it('lets a probe call a configured endpoint and read a secret, until the run is over', async () => {
    const server = await httpServer(({ headers }, response) => response.end(headers.authorization));
    const scratch = scratchHome({ TEAM_TOKEN: 'the-token' });
    scratch.writeConfig(`[team]\nurl = "${server.url}"\nauth = "env:TEAM_TOKEN"`);
    let signal;
    async function collect(context) {
      ({ signal } = context);
      return [await (await context.http(['team'])).text(), await context.secret('env:TEAM_TOKEN'), signal.aborted];
    }
    const probes = () => [{ id: 'team', summary: 'it', topics: [], sources: [{ collect }] }];
    const [{ facts }] = await collectFacts(engineWith({ probes }, scratch), { ids: ['team'] }).finally(server.close);
    expect([...facts, signal.aborted]).to.eql(['Bearer the-token', 'the-token', false, true]);
  });

  it("keeps one subscriber's answer when another fails, and else tells the sender why there is none", async () => {
    const unreachable = new AicError('http.connect', 'The pager is down.', { hint: '' });
    const subscribers = () => [
      { id: 'team.page', event: 'fault.ended', handle: () => Promise.reject(unreachable) },
      {
        id: 'team.keep',
        event: 'fault.ended',
        handle: ({ key }) => (key === 'open' ? { incidentId: '7' } : undefined),
      },
    ];
    const engine = engineWith({ subscribers });
    const end = (key) => createHost(engine).emit('fault.ended', { key, source: '', summary: '' });
    expect(await end('open')).to.eql([{ incidentId: '7' }]);
    expect(await end('unknown').catch((error) => error)).to.equal(unreachable);
    expect(engine.warnings).to.eql(['team.page could not handle fault.ended: The pager is down.']);
  });

  it('leaves a malformed source out of the timeline', async () => {
    const engine = engineWith({ timelineSources: () => [{ id: 'team' }] });
    expect(await createHost(engine).timeline({ from: new Date(0), to: new Date() })).to.eql([]);
    expect(engine.warnings.join()).to.include('The timeline lacks team');
  });
});
