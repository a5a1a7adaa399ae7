import { monotonicSecs } from '@aic/engine/diagnostics/procfs/kernel-log';
import { ownPids, readOwnPid } from '@aic/engine/diagnostics/procfs/processes';
import { expect } from 'chai';
import { diagnoseRecorded, statLine } from './recorded-host.ts';

const MB = 1024 ** 2;
const API = '/sys/fs/cgroup/system.slice/api.service';
const micros = (secsAgo) => Math.max(0, Math.round((monotonicSecs() - secsAgo) * 1e6));
const netDev = (packets, errors) =>
  `Inter-| Receive | Transmit\n face |bytes packets errs\n    lo: 9 9 0 0 0 0 0 0 9 9 0 0 0 0 0 0\n  eth0:90000 ${packets} ${errors} 0 0 0 0 0 500 10 0 0 0 0 0 0\n`;
const snmp = (sent, resent) => `Tcp: ActiveOpens OutSegs RetransSegs\nTcp: 5 ${sent} ${resent}\n`;
const TCP_HEAD = '  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode\n';

const HEALTHY = {
  '/proc/self/mountinfo': '30 1 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n',
  '/proc/uptime': '90000.00 170000.00\n',
  '/proc/loadavg': '0.10 0.20 0.30 1/200 4000\n',
  '/proc/stat': 'cpu  100 0 100 9000 0 0 0 0 0 0\ncpu0 1 0 1 1\ncpu1 1 0 1 1\nprocs_running 1\n',
  '/proc/meminfo': 'MemTotal: 8388608 kB\nMemFree: 100000 kB\nMemAvailable: 6291456 kB\nSwapTotal: 0 kB\n',
  '/proc/diskstats': '   8  0 sda 10 0 80 5 10 0 80 5 0 10 10\n',
  '/proc/sys/kernel/hostname': 'web-1\n',
  '/proc/sys/kernel/osrelease': '6.1.0-18-amd64\n',
  '/proc/sys/fs/file-nr': '2048\t0\t9223372036854775807\n',
  '/proc/net/dev': netDev(1000, 700),
  '/proc/net/route':
    'Iface Destination Gateway Flags RefCnt Use Metric Mask\neth0 00000000 0100000A 0003 0 0 0 00000000\n',
  '/proc/net/snmp': snmp(1000, 900),
  '/proc/net/tcp': `${TCP_HEAD}   0: 00000000:1F90 00000000:0000 0A 00000000:00000000 00:00000000 00000000  1000 0 777 1\n`,
  '/proc/net/udp': TCP_HEAD,
  '/proc/412/stat': statLine({ pid: 412, name: 'java', rssPages: 125_000 }),
  '/proc/412/cgroup': '0::/system.slice/api.service\n',
  '/etc/resolv.conf': '# made by hand\r\nnameserver 10.0.0.2\r\n',
  '/sys/fs/cgroup/cgroup.controllers': 'cpuset cpu io memory pids\n',
  [`${API}/cgroup.procs`]: '412\n',
  [`${API}/memory.max`]: `${512 * MB}\n`,
  [`${API}/memory.high`]: 'max\n',
  [`${API}/memory.stat`]: `anon ${100 * MB}\nfile ${400 * MB}\nshmem 0\n`,
  [`${API}/cpu.max`]: '50000 100000\n',
  [`${API}/cpu.stat`]: 'nr_periods 9000\nnr_throttled 8000\n',
  [`${API}/pids.max`]: 'max\n',
  '/dev/kmsg': '3,1,0,-;ACPI Error: AE_NOT_FOUND, while resolving a named reference\n',
};

describe('probes, on a recorded Linux host', () => {
  it('find nothing in a page cache at its limit or in counters that have stopped rising', async () => {
    const { findings, host, probes, probe } = await diagnoseRecorded({ files: HEALTHY });
    expect(findings).to.deep.equal([]);
    expect(host).to.equal('web-1');
    expect(probes.filter(({ status }) => status === 'error')).to.deep.equal([]);
    expect(probe('ports').lines).to.include('tcp 0.0.0.0:8080');
    expect(probe('network').facts.nameservers).to.deep.equal(['10.0.0.2']);
    expect(probe('pressure')).to.include({ status: 'unavailable' });
  });

  it('read the limits of cgroup v2', async () => {
    const { said } = await diagnoseRecorded({
      files: {
        ...HEALTHY,
        [`${API}/memory.stat`]: `anon ${500 * MB}\nfile 0\nshmem 0\n`,
        [`${API}/pids.max`]: '50\n',
        [`${API}/pids.current`]: '49\n',
      },
      later: {
        [`${API}/cpu.stat`]: 'nr_periods 9005\nnr_throttled 8005\n',
        '/proc/412/stat': statLine({ pid: 412, name: 'java', rssPages: 125_000, ticks: 400 }),
      },
    });
    expect(said('cgroup.memory')).to.include('api.service is at 98% of its 512 MB memory limit: java (pid 412)');
    expect(said('cgroup.cpu-throttled')).to.include('throttled 100% of the time by its CPU limit of 0.5 cores');
    expect(said('cgroup.pids')).to.include('49 of the 50 tasks');
  });

  it("leave out the other diagnoses that aicd runs, but not a shell's other jobs", () => {
    const self = readOwnPid('/');
    const under = (name) => [{ pid: 2, name, ppid: 1 }, ...[self, 3].map((pid) => ({ pid, name: 'node', ppid: 2 }))];
    expect([...ownPids('/', under('aicd'))]).to.have.members([self, 3]);
    expect([...ownPids('/', under('bash'))]).to.have.members([self]);
  });

  it('take rates from the two samples', async () => {
    const { said, findings } = await diagnoseRecorded({
      files: HEALTHY,
      later: {
        '/proc/stat': 'cpu  130 0 110 9000 0 0 0 60 0 0\ncpu0 1 0 1 1\ncpu1 1 0 1 1\nprocs_running 1\n',
        '/proc/net/dev': netDev(9000, 1700),
        '/proc/net/snmp': snmp(1800, 1100),
      },
    });
    expect(said('cpu.steal')).to.include('takes 60%');
    const [loss] = findings.find(({ subject }) => subject === 'eth0').effects;
    expect(loss.message).to.include('retransmits 20%');
  });

  it('read the kernel log, and leave out what is older than asked', async () => {
    const records = [
      `3,7,${micros(0)},-;Out of memory: Killed process 77 (node (main)) total-vm:9kB, anon-rss:2097152kB, file-rss:0kB`,
      `3,8,${micros(0)},-;blk_update_request: I/O error, dev sdb, sector 2048 op 0x0:(READ)`,
      ' SUBSYSTEM=block',
    ];
    const old = '3,2,0,-;EXT4-fs error (device sda1): ext4_lookup: deleted inode referenced';
    const { findings, said } = await diagnoseRecorded({
      files: { ...HEALTHY, '/dev/kmsg': [old, ...records, ''].join('\n') },
      sinceSecs: monotonicSecs() - 1,
    });
    expect(findings.map(({ subject }) => subject)).to.have.members(['memory', 'sdb']);
    expect(said('memory.oom-kill')).to.match(/killed node \(main\) \(pid 77\) .* at 2 GB: the host was out of memory/);
  });

  it('ask systemd, the journal and Docker', async () => {
    const entry = (unit, MESSAGE) => `${JSON.stringify({ _SYSTEMD_UNIT: unit, MESSAGE })}\n`;
    const repeated = (line) => Array.from({ length: 30 }, (_, index) => line(index)).join('');
    const { said, findings } = await diagnoseRecorded({
      files: {
        ...HEALTHY,
        '/run/systemd/system/.keep': '',
        '/run/systemd/journal/.keep': '',
        '/run/log/journal/0123/system.journal': '',
        '/run/dbus/system_bus_socket': '',
        '/var/run/docker.sock': '',
      },
      programs: {
        'systemctl show': `Result=exit-code\nNRestarts=0\nExecMainCode=1\nExecMainStatus=2\nId=db.service\nActiveState=failed\nSubState=failed\nStateChangeTimestampMonotonic=${micros(0)}\n\nId=api.service\nActiveState=active\nSubState=running\nNRestarts=0\n`,
        '--unit=db.service': '1.5 web-1 db[9]: FATAL: bad lock file\n1.6 web-1 systemd[1]: db.service: Failed.\n',
        '--priority=err': `${entry('db.service', [1, 2])}not json\n`,
        '--priority=warning..info': repeated(
          (index) => entry('mail.service', `ERROR mail ${index} bounced`) + entry('api.service', `GET /${index} 200`),
        ),
        timedatectl: 'NTP=yes\nNTPSynchronized=no\n',
        'docker ps': [
          'aaaaaaaaaaaa|cache|redis:7|running|Up 2 hours (unhealthy)',
          'bbbbbbbbbbbb|job|job:1|exited|Exited (1) About a minute ago',
          'cccccccccccc|old|job:1|exited|Exited (1) 3 weeks ago',
          'dddddddddddd|done|job:1|exited|Exited (0) 5 seconds ago\n',
        ].join('\n'),
      },
    });
    expect(findings.map(({ subject }) => subject)).to.have.members([
      'db.service',
      'mail.service',
      'clock',
      'cache',
      'job',
    ]);
    expect(said('unit.failed')).to.include('exited with code 2, saying "FATAL: bad lock file"');
    expect(said('logs.errors')).to.include('30 times');
  });

  it('say that they could not look, and why', async () => {
    const refused = { status: 'denied', stderr: 'permission denied while trying to connect\n' };
    const { probe, evidence } = await diagnoseRecorded({
      files: { '/var/run/docker.sock': '', '/run/systemd/system/.keep': '' },
      programs: { docker: refused, systemctl: { status: 'timeout' } },
    });
    expect(probe('docker_ps')).to.include({ status: 'denied', detail: 'permission denied while trying to connect' });
    expect(probe('units')).to.include({ status: 'timeout' });
    for (const id of ['memory', 'kernel_log', 'logs']) expect(probe(id), id).to.include({ status: 'unavailable' });
    expect(evidence).to.include('## units\n\n    could not look (timeout): systemctl did not answer');
  });
});
