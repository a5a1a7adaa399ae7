import { expect } from 'chai';
import { diagnoseRecorded } from './recorded-host.ts';

const df = (available) => `\
Filesystem     1024-blocks      Used Available Capacity iused      ifree %iused  Mounted on
/dev/disk3s1s1   482797652  10000000 ${available}    12%  404167  790000000    0%   /
devfs                  205       205         0   100%     710          0  100%   /dev
/dev/disk3s5     482797652 390000000 ${available}    83% 2100000  790000000    0%   /System/Volumes/Data
map auto_home            0         0         0   100%       0          0     -   /System/Volumes/Data/home
/dev/disk5s1        204760    204760         0   100%     420 4294966859    0%   /Volumes/Some App 2.1
`;

const HEALTHY = {
  'df -k': df(80_000_000),
  mount: `\
/dev/disk3s1s1 on / (apfs, sealed, local, read-only, journaled)
devfs on /dev (devfs, local, nobrowse)
/dev/disk3s5 on /System/Volumes/Data (apfs, local, journaled, nobrowse, protect)
/dev/disk5s1 on /Volumes/Some App 2.1 (hfs, local, nodev, nosuid, read-only, noowners, mounted by kim)
`,
  'hw.memsize': '17179869184\n55\n',
  'kern.num_files': '7000\n245760\n',
  'ps -axww': `\
    1     0     0 Ss    0  14000   0.1 12-03:04:05  40:10.55 /sbin/launchd
9000612     1   501 S     0 900000   3.5    02:00:00   1:02.50 /Applications/Some App.app/Contents/MacOS/Some App Helper (GPU)
`,
  'netstat -rn': `\
Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            192.168.1.1        UGScg                 en0
127                127.0.0.1          UCS                   lo0

Internet6:
Destination        Gateway            Flags               Netif Expire
default            fe80::%utun0       UGcIg               utun0
`,
  lsof: 'p700\ncnode\nf23\nn*:3000\nTST=LISTEN\nTQR=0\nf24\nn[::1]:9229\nTST=LISTEN\nf25\nn10.0.0.2:5000->10.0.0.9:443\nTST=ESTABLISHED\n',
};

/** The CPU probe reads the machine that runs the test. */
const withoutCpu = (findings) => findings.filter(({ rule_id }) => !rule_id.startsWith('cpu.'));

describe('probes, on output shaped like that of macOS', () => {
  it('find nothing in full images, devfs or the sealed system volume', async () => {
    const { findings, probe } = await diagnoseRecorded({ platform: 'darwin', programs: HEALTHY });
    expect(withoutCpu(findings)).to.deep.equal([]);
    expect(probe('disk').facts.filesystems.map(({ mount }) => mount)).to.deep.equal([
      '/System/Volumes/Data',
      '/Volumes/Some App 2.1',
    ]);
    expect(probe('process').facts.processes[0]).to.include({ age_secs: 1_047_845, cpu_secs: 2410.55 });
    expect(probe('network').facts.routes.default).to.deep.equal(['en0']);
    expect(probe('ports').lines).to.include.members([
      'tcp 0.0.0.0:3000 node (pid 700)',
      'tcp [::1]:9229 node (pid 700)',
    ]);
    expect(probe('cgroups')).to.include({ status: 'unavailable', detail: 'not on this operating system' });
  });

  it('tell a full APFS container once, and name who holds the memory and who leaks connections', async () => {
    const { findings, said } = await diagnoseRecorded({
      platform: 'darwin',
      programs: {
        ...HEALTHY,
        'df -k': df(4_000_000),
        'hw.memsize': '1073741824\n4\n',
        lsof: `p700\ncnode\n${'f9\nn10.0.0.2:5000->10.0.0.9:443\nTST=CLOSE_WAIT\n'.repeat(25)}`,
      },
    });
    expect(withoutCpu(findings)).to.have.length(3);
    expect(said('disk.full')).to.equal('/System/Volumes/Data is 99% full.');
    expect(said('memory.low')).to.include('Some App Helper (GPU) (pid 9000612) holds 879 MB');
    expect(said('tcp.close-wait')).to.include('node (pid 700) is leaking connections: 25');
  });

  it('take the silence of lsof for no sockets', async () => {
    const programs = { ...HEALTHY, lsof: { status: 'error', exitCode: 1, stderr: '' } };
    const { probe } = await diagnoseRecorded({ platform: 'darwin', programs });
    expect(probe('ports').facts.listeners).to.deep.equal([]);
  });
});
