import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { openChat } from '@aic/test-kit/drive-chat';
import { fleetHistories, healthyHost, mount } from '@aic/test-kit/invented-fleet';
import { startNodeExporter, startPrometheus } from '@aic/test-kit/metric-servers';
import { needsPrograms } from '@aic/test-kit/needs';
import { startServer, type RealServer } from '@aic/test-kit/real-server';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { startWebhookDaemon, webhookEvent } from '@aic/test-kit/webhook-daemon';
import { expect } from 'chai';

const SECRET = 'alertmanager-shared-secret';
const PATIENCE_MS = 120_000;

describe('alerts from a real Prometheus rule, through a real Alertmanager', () => {
  const scratch = scratchHome();
  const servers: RealServer[] = [];
  const kept = (server: RealServer) => (servers.push(server), server);
  const logged = (wanted: Record<string, string>) => webhookEvent(scratch, wanted, PATIENCE_MS);
  const setGauge = (name: string, value: number) => scratch.write(`textfiles/${name}.prom`, `${name} ${value}\n`);

  before(async function () {
    needsPrograms(this, 'prometheus', 'promtool', 'prometheus-alertmanager', 'prometheus-node-exporter');
    const web = { ...healthyHost('web-1'), ...mount('/var', '/dev/sda2', { avail_bytes: 0 }) };
    // A server of its own: the invented past runs on into the future, before which Prometheus takes no scrape.
    const fleet = kept(await startPrometheus({ histories: fleetHistories([['web-1:9100', web]]) }));
    const backend = `[observability.backends.prom]\nbackend_type = "Prometheus"\nurl = "${fleet.url}"`;
    const aicd = kept(await startWebhookDaemon(scratch, `secret = "${SECRET}"\nopen_incident = true\n${backend}`));
    const alertmanager = kept(await startAlertmanager(`${aicd.url}/webhook/alertmanager`));

    setGauge('queue_length', 0);
    const textfiles = [`--collector.textfile.directory=${scratch.cwd}/textfiles`, '--collector.textfile'];
    const exporter = kept(await startNodeExporter('--collector.disable-defaults', ...textfiles));
    const rules = [
      { alert: 'QueueStuck', expr: 'queue_length > 100', labels: { severity: 'warning' } },
      { alert: 'DiskFull', expr: 'web_is_full == 1', labels: { severity: 'critical', instance: 'web-1:9100' } },
      { alert: 'Unknown', expr: 'db_is_down == 1', labels: { instance: 'db-9:9100' } },
    ];
    const config = {
      global: { scrape_interval: '1s', evaluation_interval: '1s' },
      rule_files: [scratch.write('rules.yml', JSON.stringify({ groups: [{ name: 'test', rules }] }))],
      scrape_configs: [{ job_name: 'here', static_configs: [{ targets: [exporter.address] }] }],
      alerting: { alertmanagers: [{ static_configs: [{ targets: [alertmanager.address] }] }] },
    };
    const { url } = kept(await startPrometheus({ config }));
    // An alert that fires before this is sent again only after a minute.
    const isFound = async () => (await (await fetch(`${url}/api/v1/alertmanagers`)).text()).includes(alertmanager.url);
    await waitFor('Prometheus to find Alertmanager', isFound, PATIENCE_MS);
  });
  after(() => Promise.all(servers.map((server) => server.stop())));

  it("opens an incident for this host, shows it in an open chat, and adds the recovery to the incident's timeline", async () => {
    const chat = await openChat(scratch, { columns: 200 });
    try {
      setGauge('queue_length', 500);
      const { bundle = '', incident = '' } = await logged({ alert: 'QueueStuck', action: 'diagnosed' });
      expect(readFileSync(bundle, 'utf8')).to.include(`# Diagnosis of ${hostname()}`);
      await chat.shows('(warning) was diagnosed');

      setGauge('queue_length', 0);
      await logged({ alert: 'QueueStuck', action: 'resolved', incident });
      await chat.shows('(warning) resolved');
      expect((await runAic(scratch, ['rca', 'timeline', incident])).stdout).to.include('fault ended');
      expect((await runAic(scratch, ['webhook', 'list'])).stdout)
        .to.include(bundle)
        .and.include(incident);
    } finally {
      await chat.close();
    }
  });

  it('diagnoses another host from its metrics', async () => {
    setGauge('web_is_full', 1);
    const event = await logged({ alert: 'DiskFull', action: 'diagnosed', host: 'web-1:9100', fact_source: 'prom' });
    expect(event.finding).to.include('/var');
    expect(readFileSync(event.bundle ?? '', 'utf8'))
      .to.include('# Diagnosis of web-1')
      .and.not.include(hostname());
    expect((await runAic(scratch, ['rca', 'report', event.incident ?? ''])).stdout).to.include(event.finding);
  });

  it('records a host that Prometheus does not know as another host', async () => {
    setGauge('db_is_down', 1);
    expect(await logged({ alert: 'Unknown', action: 'other_host' })).not.to.have.any.keys('bundle', 'incident');
  });

  function startAlertmanager(url: string) {
    const receiver = (name: string, http_config: object) => ({ name, webhook_configs: [{ url, http_config }] });
    const config = {
      route: {
        ...{ receiver: 'bearer', group_by: ['alertname'], group_wait: '0s', group_interval: '1s' },
        routes: [{ matchers: ['alertname="DiskFull"'], receiver: 'basic' }],
      },
      receivers: [
        receiver('bearer', { authorization: { credentials: SECRET } }),
        receiver('basic', { basic_auth: { username: 'aic', password: SECRET } }),
      ],
    };
    const file = scratch.write('alertmanager.yml', JSON.stringify(config));
    return startServer({
      argv: (address) => [
        'prometheus-alertmanager',
        `--web.listen-address=${address}`,
        '--cluster.listen-address=',
        `--config.file=${file}`,
        `--storage.path=${scratch.cwd}/alertmanager`,
      ],
      readyPath: '/-/ready',
    });
  }
});
