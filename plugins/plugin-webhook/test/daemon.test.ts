import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { startModelServer } from '@aic/test-kit/model-server';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { startWebhookDaemon, webhookEvent } from '@aic/test-kit/webhook-daemon';
import { expect } from 'chai';
import type { WebhookEvent } from '../src/events/event.ts';
import { aGroup, anAlert, resolved } from './payloads.ts';

describe('the webhook in a real aicd', () => {
  const cleanUps: (() => Promise<void>)[] = [];
  afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

  it('is reported by `aic daemon start` if it cannot listen', async () => {
    const scratch = scratchHome();
    scratch.writeConfig('[aicd.webhook]\nenabled = true\nlisten_addr = "nowhere"');
    cleanUps.push(async () => void (await runAic(scratch, ['daemon', 'stop'])));
    const { stderr } = await runAic(scratch, ['daemon', 'start']);
    expect(stderr).to.include('aicd runs without its webhook service').and.include('nowhere');
  });

  it('diagnoses once what it had accepted when it was killed, and carries on to the recovery', async function () {
    this.timeout(120_000);
    const scratch = scratchHome({ AIC_WEBHOOK_SECRET: 'from-the-environment' });
    const model = await startModelServer();
    cleanUps.push(() => model.close());
    // The model never answers, which holds the first diagnosis until aicd is killed.
    let hasChildLeft = false;
    model.script((_, response) => void response.on('close', () => (hasChildLeft = true)));
    const config = `open_incident = true\nmax_concurrent = 1\n${model.config()}`;
    const post = async (url: string, body: object) => {
      const headers = { authorization: 'Bearer from-the-environment' };
      return (
        await fetch(`${url}/webhook/alertmanager`, { method: 'POST', headers, body: JSON.stringify(body) })
      ).json();
    };

    const first = await startWebhookDaemon(scratch, config);
    cleanUps.push(() => first.stop());
    const group = aGroup(anAlert(), anAlert('Elsewhere', { instance: '192.0.2.7:9100' }));
    expect(await post(first.url, group)).to.include({ received: 2 });
    await waitFor('the model to be asked', () => model.requests[0], 60_000);
    await first.stop();
    await waitFor('the orphaned child to give up', () => hasChildLeft);

    const second = await startWebhookDaemon(scratch, `analyze = false\n${config}`);
    cleanUps.push(() => second.stop());
    expect(await post(second.url, group)).to.include({ deduped: 2 });
    expect(await post(second.url, aGroup(resolved(anAlert())))).to.include({ resolved: 1 });
    const { incident = '' } = await webhookEvent(scratch, { action: 'resolved' }, 60_000);
    await webhookEvent(scratch, { action: 'other_host' }, 60_000);

    const events = JSON.parse((await runAic(scratch, ['webhook', 'list', '--json'])).stdout) as WebhookEvent[];
    const bundles = join(scratch.paths.data, 'bundles');
    const diagnosed = events.filter(({ action }) => action === 'diagnosed');
    expect(diagnosed.map((event) => [event.alert, event.bundle, event.incident])).to.deep.equal(
      readdirSync(bundles).map((name) => ['DiskFull', join(bundles, name), incident]),
    );
    expect(diagnosed).to.have.length(1);
    expect(events.find(({ action }) => action === 'other_host')?.reason).to.include('192.0.2.7:9100');
    const { stdout: timeline } = await runAic(scratch, ['rca', 'timeline', incident]);
    expect(timeline).to.include('DiskFull (critical) fired').and.include('fault ended');
  });
});
