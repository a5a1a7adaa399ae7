import { existsSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Hooks } from '@aic/engine/registry/registry';
import { AicError, type IncidentProposal } from '@aic/plugin-sdk';
import { startModelServer } from '@aic/test-kit/model-server';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { parseAlerts } from '../src/alerts/parse-alerts.ts';
import { diagnoseAlert, type Order } from '../src/diagnosis/diagnose-alert.ts';
import { diagnoseInChild } from '../src/diagnosis/in-child.ts';
import { anAlert } from './payloads.ts';
import { hostOn } from './test-receiver.ts';

function orderFor(sent: object = anAlert()): Order {
  const [alert] = parseAlerts('alertmanager', Buffer.from(JSON.stringify(sent)));
  if (!alert) throw new Error('That is no alert.');
  return { job: { id: 'x', received_at: new Date().toISOString(), alert }, analyze: true, openIncident: true };
}

function incidents(handle: (proposal: IncidentProposal) => unknown): Hooks {
  return {
    subscribers: () => [
      {
        id: 'incidents',
        event: 'incident.proposed',
        handle: (proposal) => (handle(proposal), { incidentId: 'opened' }),
      },
    ],
  };
}

describe('diagnosing an alert', () => {
  it("proposes an incident with the model's analysis, and past the daily limit without it", async () => {
    const model = await startModelServer();
    try {
      model.script('1. The disk is filling [disk].');
      const scratch = scratchHome();
      scratch.writeConfig(model.config());
      const proposals: IncidentProposal[] = [];
      const hooks = incidents((proposal) => proposals.push(proposal));
      const order = orderFor(anAlert('DiskFull', { instance: `${hostname()}:9100` }));
      const outcome = await diagnoseAlert(hostOn(scratch, hooks).host, order);
      expect(outcome).to.include({
        action: 'diagnosed',
        incident: 'opened',
        looked_at: hostname(),
        fact_source: undefined,
      });
      expect(readFileSync(outcome.bundle ?? '', 'utf8')).to.include('Symptom: DiskFull: /var is 97% full');
      expect(proposals[0]).to.include({ severity: 'sev1', startedAt: '2026-03-01T09:15:00.123Z' });

      scratch.writeConfig(`[limits]\ntokens_per_day = 1\n${model.config()}`);
      const { host, warnings } = hostOn(scratch, hooks);
      expect(await diagnoseAlert(host, order)).to.include({ action: 'diagnosed' });
      expect(warnings.join()).to.include('limits.tokens_per_day');
      expect(model.requests).to.have.length(1);
      expect(proposals.map(({ evidence }) => evidence.map(({ kind }) => kind).join())).to.deep.equal([
        'observability,diagnosis,analysis',
        'observability,diagnosis',
      ]);
    } finally {
      await model.close();
    }
  });

  it("gives another host's alert nothing of this host", async () => {
    const { host, scratch } = hostOn(
      scratchHome(),
      incidents(() => expect.fail('An incident was proposed.')),
    );
    const outcome = await diagnoseAlert(host, orderFor(anAlert('DiskFull', { instance: 'db-7.example:9100' })));
    expect(outcome).to.have.all.keys('action', 'reason').and.include({ action: 'other_host' });
    expect(outcome.reason).to.include('db-7.example');
    const titled = await diagnoseAlert(host, orderFor({ title: 'Disk full on db-7' }));
    expect(titled.action).to.equal('other_host');
    expect(titled.reason).to.include('db-7').and.include('a host label overrides it');
    expect(existsSync(join(scratch.paths.data, 'bundles'))).to.equal(false);
  });

  it('keeps the bundle when no incident can be opened', async () => {
    const refuse = () => {
      throw new AicError('rca.full', 'There is no room.', { hint: '' });
    };
    const { host, warnings, scratch } = hostOn(scratchHome(), incidents(refuse));
    const { action, bundle } = await diagnoseAlert(host, orderFor(anAlert('../../Disk Full')));
    expect(action).to.equal('diagnosed');
    expect(bundle).to.include(join(scratch.paths.data, 'bundles/.._.._Disk_Full-'));
    expect(warnings.join()).to.include('No incident was opened: There is no room.');
  });
});

describe("a diagnosis's child", () => {
  const run = (script: string, limitSecs?: number) =>
    diagnoseInChild(orderFor(), { aicCommand: ['sh', '-c', script], signal: new AbortController().signal, limitSecs });

  it('gets the alert on stdin alone, and its warnings are kept', async () => {
    const script = `head -n 1 | grep -q DiskFull && echo "$0 $*" >&2 && echo '{"action":"diagnosed"}'`;
    expect(await run(script)).to.deep.equal({ action: 'diagnosed', reason: 'webhook diagnose --json' });
  });

  it('fails with its own words, or when it overruns', async () => {
    expect(await run('echo "Bad config." >&2; exit 2')).to.deep.equal({ action: 'failed', reason: 'Bad config.' });
    expect(await run('exec sleep 60', 0.05)).to.deep.equal({
      action: 'failed',
      reason: 'The diagnosis took over 0.05 s.',
    });
  });

  it('is tried once more after it was killed', async () => {
    const tries = join(scratchHome().cwd, 'tries');
    const { reason } = await run(`echo try >> ${tries}; kill -KILL $$`);
    expect([reason, readFileSync(tries, 'utf8')]).to.deep.equal(['The diagnosis ended with SIGKILL.', 'try\ntry\n']);
  });
});
