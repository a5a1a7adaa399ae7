import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { cores, counter, fleetHistories, healthyHost, mount } from '@aic/test-kit/invented-fleet';
import { startNodeExporter, startPrometheus, startVictoriaMetrics } from '@aic/test-kit/metric-servers';
import { needsPrograms } from '@aic/test-kit/needs';
import { freePort } from '@aic/test-kit/real-server';
import { runAic } from '@aic/test-kit/run-program';
import { auditedEvents } from '@aic/test-kit/scratch-chat';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';

const GB = 2 ** 30;
const from = (secs, before, after) => (now) => (now < secs ? before : after);

/** Each host's changes from a healthy one, and the findings that they should give. */
const HOSTS = {
  well: [{}],
  busy: [{ ...cores({ idle: 0, user: 0.95 }), node_load1: 4 }],
  images: [
    {
      ...mount('/snap/a', '/dev/loop0', { avail_bytes: 0, readonly: 1 }, 'squashfs'),
      ...mount('/usr', '/dev/sda3', { avail_bytes: 0, readonly: 1 }),
    },
  ],
  burst: [mount('/var', '/dev/sda2', { avail_bytes: from(-400, 60 * GB, 20 * GB) })],
  'no-ntp': [{ node_timex_sync_status: 0 }],
  rebooted: [{ node_vmstat_oom_kill: from(-600, 3, 0) }],
  'full-1': [mount('/var', '/dev/sda2', { avail_bytes: 2 * GB }), 'disk.full /var'],
  'full-2': [
    {
      ...mount('/var', '/dev/sda2', { avail_bytes: 8 * GB }),
      ...mount('/srv/bound', '/dev/sda2', { avail_bytes: 8 * GB }),
    },
    'disk.full /var',
  ],
  inodes: [mount('/', '/dev/sda1', { files_free: 0 }), 'disk.inodes /'],
  remounted: [mount('/var', '/dev/sda2', { readonly: from(-600, 0, 1) }), 'disk.read-only /var'],
  filling: [mount('/var', '/dev/sda2', { avail_bytes: (secs) => 30 * GB - secs * 1e7 }), 'disk.trend /var'],
  nfs: [
    { 'node_filesystem_device_error{device="files:/a",fstype="nfs4",mountpoint="/mnt/a"}': 1 },
    'mount.hung /mnt/a',
  ],
  memory: [{ node_memory_MemAvailable_bytes: GB / 2 }, 'memory.low memory'],
  swap: [{ node_memory_MemAvailable_bytes: 3 * GB, node_vmstat_pswpin: counter(9000) }, 'memory.swap swap'],
  oom: [{ node_vmstat_oom_kill: from(-600, 3, 5) }, 'host.oom-kill memory'],
  swamped: [{ ...cores({ idle: 0, user: 0.95 }), node_load1: 30 }, 'cpu.saturated cpu'],
  stolen: [cores({ idle: 0.05, steal: 0.75 }), 'cpu.steal hypervisor'],
  io: [
    {
      'node_disk_io_time_seconds_total{device="sda"}': counter(0.99),
      node_pressure_io_waiting_seconds_total: counter(0.4),
    },
    'io.saturated sda',
  ],
  files: [{ node_filefd_allocated: 99_000 }, 'fd.host file descriptors'],
  conntrack: [{ node_nf_conntrack_entries: 65_000 }, 'network.conntrack conntrack'],
  cable: [{ 'node_network_receive_errs_total{device="eth0"}': counter(60) }, 'network.interface-errors eth0'],
  lossy: [{ node_netstat_Tcp_RetransSegs: counter(200) }, 'tcp.retransmits tcp'],
  unit: [{ 'node_systemd_unit_state{name="api.service",state="failed"}': 1 }, 'unit.failed api.service'],
  adrift: [{ node_timex_sync_status: from(-900, 1, 0) }, 'clock.unsynchronised clock'],
  down: [{ up: from(-120, 1, 0), node_memory_MemAvailable_bytes: 0 }, 'host.down node exporter'],
};
const ODD = 'odd"} or \\ {:9100';

function histories() {
  return fleetHistories([
    ...Object.entries(HOSTS).map(([name, [changes]]) => [`${name}:9100`, { ...healthyHost(name), ...changes }]),
    ['10.0.0.7:9100', healthyHost('db.eu.example')],
    ['10.0.1.7:9100', healthyHost('db.us.example')],
    [ODD, healthyHost('odd')],
    ['never-up:9100', { up: 0 }],
    ['well:8080', { up: 0 }, 'api'],
  ]);
}

function homeWith(url) {
  const scratch = scratchHome();
  scratch.writeConfig(`[observability.backends.prom]\nbackend_type = "Prometheus"\nurl = "${url}"`);
  return scratch;
}

async function diagnose(url, ...args) {
  const scratch = homeWith(url);
  const outcome = await runAic(scratch, ['diagnose', '--json', ...args]);
  const requests = auditedEvents(scratch).filter(({ kind }) => kind === 'http_request').length;
  return { ...outcome, ...JSON.parse(outcome.stdout), requests };
}

for (const [name, programs, start] of [
  ['Prometheus', ['prometheus', 'promtool'], () => startPrometheus({ histories: histories() })],
  ['VictoriaMetrics', ['victoria-metrics'], () => startVictoriaMetrics(histories())],
]) {
  describe(`a fleet in ${name}`, () => {
    let server;
    before(async function () {
      needsPrograms(this, ...programs);
      server = await start();
    });
    after(() => server?.stop());

    it('finds each fault on its host and none on the others, with as many queries as for one host', async () => {
      const { diagnosis, code, requests } = await diagnose(server.url, '--fleet', '--fail-on', 'crit');
      const expected = Object.entries(HOSTS).flatMap(([host, [, finding]]) =>
        finding ? `${host}:9100 ${finding}` : [],
      );
      const found = diagnosis.auto_findings.map(({ host, rule_id, subject }) => `${host} ${rule_id} ${subject}`);
      expect(found).to.have.members([...expected, 'never-up:9100 host.down node exporter']);
      expect(diagnosis.probes.filter(({ status }) => status === 'error')).to.deep.equal([]);
      expect(diagnosis.fleet.hosts).to.have.length(Object.keys(HOSTS).length + 4);
      expect(diagnosis.fleet.groups.find(({ rule_id }) => rule_id === 'disk.full')).to.deep.include({
        severity: 'crit',
        hosts: ['full-1:9100', 'full-2:9100'],
      });
      expect(code).to.equal(3);

      const one = await diagnose(server.url, '--host', 'oom');
      expect(one.diagnosis).to.include({ host: 'oom:9100', fact_source: 'prom' });
      expect(one.diagnosis.auto_findings.map(({ message }) => message)).to.deep.equal([
        'The OOM killer ended 2 processes in the last 60 min.',
      ]);
      expect(one.requests).to.equal(requests);
    });

    if (name !== 'Prometheus') return;

    it('tells a shared fault once, puts what explains the symptom first, and says what it could not see', async () => {
      const scratch = homeWith(server.url);
      const { stdout, stderr } = await runAic(scratch, [
        'diagnose',
        '--fleet',
        '--bundle',
        'disk',
        'full',
        'on',
        '/var',
      ]);
      expect(stdout).to.include('CRIT  2 hosts share this. full-1:9100: /var is 98% full.');
      expect(stdout).to.include('full-2:9100: /var is 92% full.').and.include('Next: (on full-1:9100) See what');
      expect(stdout.indexOf('98% full')).to.be.below(stdout.indexOf('Memory is'));
      expect(stdout)
        .to.include('unit:9100: api.service has failed.')
        .and.match(/Could not look at: process, .*not in the metrics/);
      expect(readFileSync(/Bundle: (.*)/.exec(stderr)[1], 'utf8')).to.include('full-2:9100: /var (ext4): 92% full');
    });

    it('knows a host by its name, its address, another port or a URL, and never guesses between two', async () => {
      for (const [given, instance] of [
        ['DB.eu.example', '10.0.0.7:9100'],
        ['https://10.0.1.7:8443/health', '10.0.1.7:9100'],
        ['odd', ODD],
      ]) {
        const { diagnosis } = await diagnose(server.url, '--host', given);
        expect(diagnosis).to.deep.include({ host: instance, auto_findings: [] });
        expect(diagnosis.evidence).to.include('9 GB available of 16 GB');
      }
      const ambiguous = await diagnose(server.url, '--host', 'db');
      expect(ambiguous.error.message).to.include('10.0.0.7:9100 in prom, 10.0.1.7:9100 in prom');
      const unknown = await diagnose(server.url, '--host', '.*');
      expect([unknown.code, unknown.error.code]).to.deep.equal([1, 'diagnose.no-facts']);
    });

    it('leaves out events from before --since', async () => {
      const { diagnosis } = await diagnose(server.url, '--host', 'oom:9100', '--since', '5m');
      expect(diagnosis.auto_findings).to.deep.equal([]);
    });
  });
}

describe('the real node exporter', () => {
  const servers = [];
  after(() => Promise.all(servers.map((server) => server.stop())));

  it("gives this machine's facts, and a target that is down is a finding", async function () {
    needsPrograms(this, 'prometheus', 'prometheus-node-exporter');
    const exporter = await startNodeExporter('--no-collector.systemd');
    servers.push(exporter);
    const gone = `127.0.0.1:${await freePort()}`;
    const static_configs = [
      { targets: [exporter.address], labels: { instance: 'real' } },
      { targets: [gone], labels: { instance: 'gone' } },
    ];
    const job = { job_name: 'machines', scrape_interval: '2s', static_configs };
    const prometheus = await startPrometheus({ config: { scrape_configs: [job] } });
    servers.push(prometheus);
    const query =
      'count(count_over_time(node_load1[1m]) > 1 or up{instance="gone"}) == 2 and on() max(timestamp(node_load1))';
    await waitFor(
      'two scrapes',
      async () => {
        const answer = await (await fetch(`${prometheus.url}/api/v1/query?${new URLSearchParams({ query })}`)).json();
        return answer.data.result.length > 0;
      },
      90_000,
    );

    // On a loaded machine a scrape may time out, which makes the host look down for a moment.
    const diagnosis = await waitFor(
      'a look between failed scrapes',
      async () => {
        const { diagnosis: found } = await diagnose(prometheus.url, '--fleet');
        return found.probes.some(({ id, status }) => id === 'cpu' && status === 'ok') && found;
      },
      60_000,
    );
    expect(diagnosis.fleet.hosts).to.deep.equal(['gone', 'real']);
    expect(diagnosis.fleet.groups.find(({ rule_id }) => rule_id === 'host.down').hosts).to.deep.equal(['gone']);
    const seen = diagnosis.probes.filter(({ status }) => status === 'ok').map(({ id }) => id);
    expect(seen).to.include.members(['host', 'cpu', 'memory', 'oom', 'fd', 'disk', 'ports']);
  });
});
