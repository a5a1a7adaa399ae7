import { collectFacts } from '@aic/engine/diagnostics/collect/collect-facts';
import { compareFacts } from '@aic/engine/diagnostics/compare/compare-facts';
import { compareLooks } from '@aic/engine/diagnostics/compare/compare-looks';
import {
  aCgroup,
  aDisk,
  aHost,
  aProcess,
  aSurvey,
  aUnit,
  GB,
  manyProcesses,
  MB,
  somePorts,
} from '@aic/engine/diagnostics/rules/example-facts';
import type { Container, Facts, Listener, LogPattern, ProcessInfo } from '@aic/plugin-sdk';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const [THEN, NOW] = ['2026-03-01T09:00:00Z', '2026-03-01T09:05:00Z'];
const compare = (before: Facts, after: Facts, at = NOW) =>
  compareFacts({ at: THEN, facts: before }, { at, facts: after }, (text) => text);

const running = (...processes: Partial<ProcessInfo>[]): Facts => ({ process: { processes: processes.map(aProcess) } });
const listening = (...listeners: Partial<Listener>[]): Facts => ({
  ports: somePorts({
    listeners: listeners.map((each) => ({ protocol: 'tcp', address: '0.0.0.0', port: 80, ...each })),
  }),
});
const docker = (...containers: Partial<Container>[]): Facts => {
  const up = { id: 'a', name: 'web', image: 'web:1', state: 'running', status: 'Up 3 hours', unhealthy: false };
  return { docker_ps: { containers: containers.map((each) => ({ ...up, ...each })) } };
};
const logs = (...patterns: Partial<LogPattern>[]): Facts => ({
  logs: { patterns: patterns.map((each) => ({ source: 'api', pattern: 'a', example: 'a', count: 2, ...each })) },
});
const packages = (versions: Record<string, string>): Facts => ({
  packages: { installed: Object.entries(versions).map(([name, version]) => ({ name, version })) },
});
const unit = (changes = {}): Facts => ({ units: aUnit({ pid: 412, ...changes }) });
const NO_UNITS = { units: { units: [] } };
const NO_DISKS = { disk: { filesystems: [], dead_mounts: [] } };
const limited = (bytes: number, kills = 0): Facts => {
  const memory = { used_bytes: 0, shared_bytes: 0, limit_bytes: bytes };
  return { cgroups: { groups: [aCgroup({ memory, oom_kills: { count: kills, within_secs: 9 } })] } };
};
const killed = (secs_ago: number): Facts => ({
  kernel_log: { errors: [], oom_kills: [{ pid: 9, name: 'java', rss_bytes: GB, secs_ago }] },
});
const QUIET_KERNEL = { kernel_log: { errors: [], oom_kills: [] } };
const routed = (devices: string[], nameservers: string[]): Facts => ({
  network: { interfaces: [], routes: { any: devices, default: devices }, nameservers },
});
const holding = (open: number): Facts => ({
  fd: { open, limit: 1e6, processes: [{ pid: 412, name: 'java', open, limit: 1024 }] },
});
const twenty = Array.from({ length: 20 }, (_, index) => ({ pattern: `p${index}` }));

const CASES: [name: string, before: Facts, after: Facts, ...expected: string[]][] = [
  [
    'a reboot, and not each restart that it brings',
    { host: aHost({ boot_id: 'a' }), ...running({}), ...unit() },
    { host: aHost({ boot_id: 'b', kernel: '6.2' }), ...running({ pid: 9 }), ...unit({ pid: 9 }) },
    'host.rebooted web-1',
    'host.upgraded kernel',
  ],
  ['a reboot where boots have no id', { host: aHost() }, { host: aHost({ uptime_secs: 40 }) }, 'host.rebooted web-1'],
  [
    'no reboot when only the clock moved',
    { host: aHost({ boot_id: 'a', uptime_secs: 10 }) },
    { host: aHost({ boot_id: 'a', uptime_secs: 20 }) },
  ],
  [
    'a restart of this container',
    { host: aHost({ container: { age_secs: 900 } }) },
    { host: aHost({ uptime_secs: 900_300, container: { age_secs: 5 } }) },
    'host.restarted web-1',
  ],
  [
    'a port for both families as one listener',
    listening(),
    listening({}, { address: '::' }),
    'listener.added 0.0.0.0:80, [::]:80',
  ],
  [
    'a port that moved to loopback',
    listening({}),
    listening({ address: '127.0.0.1' }),
    'listener.changed 127.0.0.1:80',
  ],
  [
    'a port that another program took',
    listening({ owner: { pid: 1, name: 'nginx' } }),
    listening({ owner: { pid: 2, name: 'httpd' } }),
    'listener.changed 0.0.0.0:80',
  ],
  ['nothing of a DNS lookup under way', listening(), listening({ protocol: 'udp', port: 45_000 })],
  [
    'a lost route and other nameservers',
    routed(['eth0'], ['1.1.1.1']),
    routed([], []),
    'route.removed eth0',
    'dns.changed nameservers',
  ],
  [
    'one script giving way to another',
    running({ name: 'node', script: 'a.js' }),
    running({ name: 'node', script: 'b.js', pid: 9 }),
    'process.removed node a.js',
    'process.added node b.js',
  ],
  ['nothing of workers that are replaced', running({}, { pid: 413, ppid: 412 }), running({}, { pid: 900, ppid: 412 })],
  [
    'a restart of their master once',
    running({}, { pid: 413, ppid: 412 }),
    running({ pid: 900 }, { pid: 901, ppid: 900 }),
    'process.restarted java',
  ],
  ['workers that multiply', running({}), running({}, ...manyProcesses(30, { ppid: 412 })), 'process.multiplied java'],
  [
    'nothing of a login, a sleep or aic',
    running({ name: 'sleep' }, { name: 'sshd', pid: 7 }),
    running(
      { name: 'sleep', pid: 8 },
      { name: 'sshd', pid: 7 },
      { name: 'sshd', pid: 9, ppid: 7 },
      { name: 'bash', pid: 10 },
      { name: 'node', pid: 11, script: '/usr/bin/aic' },
    ),
  ],
  [
    "nothing of aic's daemons",
    running({ name: 'aicd', pid: 7 }),
    running({ name: 'aic-session', pid: 8 }, { name: 'aic-monitor', pid: 9 }),
  ],
  [
    'nothing of what started aic',
    running(),
    running({ name: 'sh', script: 'nightly.sh', started_aic: true, age_secs: 1 }),
  ],
  ['a shell tool that takes gigabytes', running(), running({ name: 'tail', rss_bytes: 3 * GB }), 'process.added tail'],
  ['nothing of a heap that breathes', running({ rss_bytes: 2 * GB }), running({ rss_bytes: 2.2 * GB })],
  [
    'a leak spread over workers',
    running(...manyProcesses(9, { rss_bytes: 20 * MB })),
    running(...manyProcesses(9, { rss_bytes: 50 * MB })),
    'process.grew java',
  ],
  ['a process that began to spin', running({}), running({ cpu_percent: 99, cpu_secs: 200 }), 'process.busy java'],
  ['nothing of one caught in a moment of work', running({}), running({ cpu_percent: 99, cpu_secs: 2 })],
  ['a stopped process', running({}), running({ state: 'T' }), 'process.paused java'],
  ['a leak of descriptors', holding(40), holding(900), 'descriptors.grew java'],
  ['a unit that failed', unit(), unit({ state: 'failed', pid: undefined }), 'unit.failed api.service'],
  ['a unit that stopped', unit(), NO_UNITS, 'unit.stopped api.service'],
  ['a unit that started', NO_UNITS, unit(), 'unit.started api.service'],
  ['a unit that restarted', unit(), unit({ pid: 9 }), 'unit.restarted api.service'],
  ["nothing of a timer's job", NO_UNITS, unit({ state: 'activating' })],
  ["nothing of a login's unit", NO_UNITS, unit({ name: 'user@1000.service' })],
  ['nothing of what could not be seen', { ...unit(), ...docker({}), ...listening({}), ...running({}) }, {}],
  ['a container that exited', docker({}), docker({ state: 'exited' }), 'container.stopped web'],
  ['a deployment', docker({}), docker({ id: 'b', image: 'web:2' }), 'container.image-changed web'],
  ['a container that restarted', docker({}), docker({ status: 'Up 2 minutes' }), 'container.restarted web'],
  [
    'nothing of a container that only aged',
    docker({ status: 'Up 59 minutes' }),
    docker({ status: 'Up About an hour' }),
  ],
  ['a container that fell ill', docker({}), docker({ unhealthy: true }), 'container.unhealthy web'],
  ['nothing of a job that ended well', docker(), docker({ state: 'exited', exit: { code: 0, secs_ago: 9 } })],
  ['a lower limit and its kill', limited(GB), limited(100 * MB, 1), 'process.oom-killed /app', 'limit.changed /app'],
  [
    'a kill once, by its name',
    { ...limited(GB), ...QUIET_KERNEL },
    { ...limited(GB, 1), ...killed(20) },
    'process.oom-killed java',
  ],
  ['nothing of an older kill', QUIET_KERNEL, killed(2000)],
  [
    'a disk that grew, and its file',
    { disk: aDisk(90), files: aSurvey([{ path: '/var/a', bytes: GB }]) },
    { disk: aDisk(93), files: aSurvey([{ path: '/var/a', bytes: 4 * GB }]) },
    'disk.grew /var',
    'file.grew /var/a',
  ],
  [
    'the file that filled a disk, without calling it new',
    { files: { surveys: [] } },
    { files: aSurvey([{ path: '/var/a', bytes: GB }]) },
    'file.written /var/a',
  ],
  ['nothing of the usual logs', { disk: aDisk(50) }, { disk: aDisk(50.05) }],
  [
    'a disk that turned read-only',
    { disk: aDisk(50) },
    { disk: aDisk(50, { read_only: 'forced' }) },
    'mount.read-only /var',
  ],
  [
    'a mount that hangs, and not that it went',
    { disk: aDisk(50) },
    { disk: { filesystems: [], dead_mounts: [{ mount: '/var', source: 's', type: 'nfs', error: null }] } },
    'mount.dead /var',
  ],
  ["nothing of a login's tmpfs", NO_DISKS, { disk: aDisk(0, { mount: '/run/user/1000' }) }],
  [
    'packages',
    packages({ a: '1', b: '1' }),
    packages({ b: '2', c: '1' }),
    'package.upgraded b',
    'package.removed a',
    'package.installed c',
  ],
  ['a new error, and not more of an old one', logs({}), logs({ count: 9 }, { source: 'db' }), 'log.new-pattern db'],
  ['nothing of an error that only moved up a full list', logs(...twenty), logs(...twenty.slice(1), { pattern: 'z' })],
];

describe('comparing facts', () => {
  for (const [name, before, after, ...expected] of CASES) {
    it(`tells ${name}`, () => {
      expect(compare(before, after).changes.map(({ kind, subject }) => `${kind} ${subject}`)).to.deep.equal(expected);
      expect(compare(after, after, THEN)).to.deep.equal({ changes: [], report: 'Nothing changed.' });
    });
  }

  it('keeps an upgrade of everything from burying the rest', () => {
    const all = (version: string) =>
      packages(Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`p${n}`, version])));
    const { changes, report } = compare({ ...all('1'), ...running() }, { ...all('2'), ...running({}) });
    expect(changes).to.have.length(301);
    expect(report.split('\n')).to.have.length(12);
    expect(report).to.match(/and 290 more\nprocess.added +java/);
  });

  it('takes an address and its alias for the same, and shows no escape', async () => {
    const engine = scratchEngine();
    const facts = { ...listening({ address: '10.1.2.3' }), ...running() };
    const stored = { at: THEN, facts: engine.redactor.redactJson(facts), redacted: true };
    expect(JSON.stringify(stored)).not.to.contain('10.1.2.3');
    const { changes } = await compareLooks(engine, stored, {
      at: NOW,
      facts: { ...facts, ...running({ name: '\x1b[2Jx' }) },
    });
    expect(changes.map(({ subject }) => subject)).to.deep.equal(['x']);
  });
});

describe('the packages probe', () => {
  it("reads each package manager's database", async () => {
    const scratch = scratchHome();
    const dpkg = (name: string, state: string, version: string) =>
      `Package: ${name}\nStatus: ${state}\nVersion: ${version}\n\n`;
    scratch.write(
      'var/lib/dpkg/status',
      dpkg('libc6', 'install ok installed', '2.36') +
        dpkg('old', 'deinstall ok config-files', '1') +
        dpkg('libc6', 'install ok installed', '2.35'),
    );
    scratch.write('lib/apk/db/installed', 'C:Q1x\nP:musl\nV:1.2.5-r0\n\n');
    scratch.write('var/lib/pacman/local/linux-lts-6.6.1-2/desc', '');
    scratch.write('var/lib/pacman/local/ALPM_DB_VERSION', '9');
    scratch.write('opt/homebrew/Cellar/jq/1.7.1/README', '');
    const host = { root: scratch.cwd, platform: 'linux', run: () => Promise.reject(new Error('no program is needed')) };
    const [result] = await collectFacts(scratchEngine(scratch), { ids: ['packages'], host });
    expect(result?.facts).to.deep.equal(
      packages({ libc6: '2.35, 2.36', musl: '1.2.5-r0', 'linux-lts': '6.6.1-2', jq: '1.7.1' }).packages,
    );
  });
});
