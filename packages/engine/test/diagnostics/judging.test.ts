import { judgeFacts } from '@aic/engine/diagnostics/report/judge';
import { presentVitals } from '@aic/engine/diagnostics/report/vitals';
import { aCgroup, aCpu, aDisk, aProcess, aUnit, GB, manyProcesses } from '@aic/engine/diagnostics/rules/example-facts';
import { topicsOf } from '@aic/engine/diagnostics/symptom';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const judge = (facts, symptom = '', engine = scratchEngine()) =>
  judgeFacts(engine, facts, { host: 'web-1', symptom, topics: topicsOf(symptom), sinceSecs: 3600 });
const rulesOf = (findings) => findings.map(({ rule_id }) => rule_id);

const zombies = { processes: [aProcess(), ...manyProcesses(20, { state: 'Z', ppid: 412 })] };
const failedSaying = (line) => aUnit({ state: 'failed', result: 'exit-code', changed_secs_ago: 5, last_lines: [line] });
const deleted = (path) => ({
  files: [{ path, bytes: 60 * GB, mount: '/var', holders: [{ pid: 412, name: 'java', descriptor: 7 }] }],
});

describe('judging facts', () => {
  it('tells a failure that a full disk caused under the disk, which becomes as severe', async () => {
    const findings = await judge({ disk: aDisk(91), units: failedSaying('No space left on device') });
    expect(findings).to.have.length(1);
    expect(findings[0]).to.include({ rule_id: 'disk.full', severity: 'crit', subject: '/var', host: 'web-1' });
    expect(rulesOf(findings[0].effects)).to.deep.equal(['unit.failed']);
  });

  it('keeps apart faults that only happen together', async () => {
    const findings = await judge({ disk: aDisk(99), units: failedSaying('bad password') });
    expect(rulesOf(findings)).to.have.members(['disk.full', 'unit.failed']);
  });

  it("tells an OOM kill under a group's memory only if it happened in that group", async () => {
    const memory = { used_bytes: GB, shared_bytes: 0, limit_bytes: GB };
    const killedIn = (cgroup) => ({
      cgroups: { groups: [aCgroup({ path: '/web', memory })] },
      kernel_log: { errors: [], oom_kills: [{ pid: 9, name: 'job', secs_ago: 5, rss_bytes: GB, cgroup }] },
    });
    expect(rulesOf(await judge(killedIn('/web')))).to.deep.equal(['cgroup.memory']);
    expect(rulesOf(await judge(killedIn('/batch')))).to.have.members(['cgroup.memory', 'memory.oom-kill']);
  });

  it('does not say again what a finding has said', async () => {
    const [finding, ...others] = await judge({ disk: aDisk(99), deleted_files: deleted('/var/log/app.log') });
    expect([...others, ...finding.effects]).to.deep.equal([]);
    expect(finding.culprit).to.include({ pid: 412, name: 'java' });
  });

  it('puts the worst first, or what explains the symptom, and hides neither', async () => {
    const facts = { disk: aDisk(99), process: zombies };
    expect(rulesOf(await judge(facts))).to.deep.equal(['disk.full', 'process.zombies']);
    for (const symptom of ['defunct processes', '좀비', 'ZombieProcessesHigh', 'what is java doing'])
      expect(rulesOf(await judge(facts, symptom)), symptom).to.deep.equal(['process.zombies', 'disk.full']);
  });

  it('tells a lack of space from other trouble with disks', async () => {
    const hung = { mount: '/mnt/share', source: 'files:/export', type: 'nfs4', error: null };
    const facts = { disk: { ...aDisk(91), dead_mounts: [hung] } };
    expect(rulesOf(await judge(facts, 'DiskUsageHigh'))).to.deep.equal(['disk.full', 'mount.hung']);
    expect(rulesOf(await judge(facts, 'the disk hangs'))).to.deep.equal(['mount.hung', 'disk.full']);
  });

  it("uses the user's thresholds, and warns of one that names no rule", async () => {
    const home = scratchHome();
    home.writeConfig('[diagnose.thresholds]\n"disk.full" = 70\n"disk.inode" = 70\n');
    const engine = scratchEngine(home);
    expect(rulesOf(await judge({ disk: aDisk(75) }, '', engine))).to.deep.equal(['disk.full']);
    expect(engine.warnings.join()).to.include('Did you mean "disk.inodes"?');
  });

  it('takes a threshold whose rule id has no quotes', async () => {
    const home = scratchHome();
    home.writeConfig('[diagnose.thresholds]\ndisk.full = 70\ndisk.inodes = 70\n"memory.low" = 99\n');
    const engine = scratchEngine(home);
    expect(rulesOf(await judge({ disk: aDisk(75) }, '', engine))).to.deep.equal(['disk.full']);
    expect(engine.warnings).to.deep.equal([]);
  });

  it('lets no escape, line break or secret of the host through', async () => {
    const facts = {
      disk: aDisk(99),
      deleted_files: deleted('/var/\x1b]0;title\x07a\nCRIT b'),
      units: failedSaying('cannot reach postgres://app:hunter2hunter2@db/app'),
    };
    const text = JSON.stringify(await judge(facts));
    expect(text).to.include('/var/a CRIT b').and.include('postgres://app:');
    expect(text).not.to.match(/\\u001b|\\n|hunter2/);
  });

  it("keeps its own findings when a plugin's rule throws or returns rubbish", async () => {
    const rule = (id, judge) => ({ id, needs: ['disk'], judge, examples: { fires: [], quiet: [] } });
    const broken = [rule('team.throws', () => JSON.parse('{')), rule('team.rubbish', () => [{ severity: 'high' }])];
    const engine = scratchEngine(scratchHome(), [{ plugin: 'team', hooks: { findingRules: () => broken } }]);
    expect(rulesOf(await judge({ disk: aDisk(99) }, '', engine))).to.deep.equal(['disk.full']);
    expect(engine.warnings.join()).to.include('team.throws');
  });
});

describe("a healthy host's summary", () => {
  const memory = { total_bytes: 16 * GB, available_bytes: 12 * GB };

  it('is one sentence', () => {
    const facts = { cpu: aCpu(), memory, disk: aDisk(40), process: { processes: [aProcess()] } };
    expect(presentVitals(facts)).to.equal(
      'CPU 5% of 2 cores, memory 25% of 16 GB, fullest disk 40% (/var), 1 process.',
    );
  });

  it("names what keeps it busy, and a container's own limit", () => {
    const facts = {
      cpu: aCpu({ busy_percent: 99 }),
      memory,
      process: { processes: [aProcess({ name: 'rustc', cpu_percent: 190 })] },
      cgroups: { groups: [aCgroup({ path: '/', memory: { used_bytes: GB, shared_bytes: 0, limit_bytes: 2 * GB } })] },
    };
    expect(presentVitals(facts)).to.include('(most for rustc), memory 50% of its 2 GB limit');
  });
});
