import { existsSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { coreDoctorChecks } from '@aic/cli/doctor/core-doctor-checks';
import { runDoctor } from '@aic/cli/doctor/run-doctor';
import { installHooks } from '@aic/cli/setup/install-hooks';
import { auditFiles } from '@aic/engine/audit/audit-files';
import { keepWaiting } from '@aic/engine/audit/waiting-events';
import { masterKeyFile } from '@aic/engine/store/master-key';
import { Vault } from '@aic/engine/store/vault';
import type { DoctorCheck } from '@aic/plugin-sdk';
import { MODEL_KEY, startModelServer, type ModelServer } from '@aic/test-kit/model-server';
import { runAic } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { daemonHome, type DaemonHome } from '../daemon/daemon-home.ts';

const LOOK = { fix: false, probeTools: false, session: undefined };

/** Runs one of the core checks in this process. */
async function check(scratch: ScratchHome, id: string, request = {}) {
  const doctorChecks = (): DoctorCheck[] => coreDoctorChecks(engine, '1.0.0').filter((each) => each.id === id);
  const engine = scratchEngine(scratch, [{ plugin: null, hooks: { doctorChecks } }]);
  return (await runDoctor(engine, { ...LOOK, ...request }))[0]!;
}

describe('aic doctor', () => {
  let home: DaemonHome;
  beforeEach(() => (home = daemonHome()));
  afterEach(() => home.end());
  const doctor = async (...args: string[]) => {
    const { code, document } = await home.json('doctor', ...args);
    return { code, checks: Object.fromEntries(document.checks.map((each: { id: string }) => [each.id, each])) };
  };

  it('finds no failure in a fresh offline install, and gives each warning a remedy', async () => {
    const { code, checks } = await doctor();
    expect(code).to.equal(0);
    const ids = [
      'config',
      'provider',
      'socket',
      'daemon',
      'supervisor',
      'shell_hook',
      'llm_endpoint',
      'keychain',
      'audit',
    ];
    expect(checks).to.include.keys(...ids, 'sandbox', 'vault', 'plugins');
    for (const { status, fix_hint } of Object.values(checks)) expect(fix_hint === null).to.equal(status === 'pass');
    expect(await home.isRunning()).to.equal(false);
  });

  for (const [mistake, toml, cause] of [
    ['a syntax error', '[llm]\nlang = Korean\n', 'line 2'],
    ['a pattern that does not compile', '[redact]\npatterns = ["(?<=a)"]\n', 'redact.patterns'],
  ] as const) {
    it(`runs with ${mistake} in the config, and names it`, async () => {
      home.scratch.writeConfig(toml);
      const { code, stdout } = await runAic(home.scratch, ['doctor']);
      expect(code).to.equal(1);
      expect(stdout)
        .to.match(new RegExp(`FAIL +Config .*${cause}`))
        .and.match(/PASS +Audit log/);
    });
  }

  it("runs plugins' checks, and fails a broken plugin", async () => {
    const source = `exports.checks = () => [{ id: 'redis', name: 'Redis', run: (host) => ({ status: 'pass', detail: host.cwd }) }];`;
    home.addPlugin('team', { 'aic:doctor-checks': 'checks', 'aic:probes': 'absent' }, source);
    const { code, checks } = await doctor();
    expect(checks.redis).to.include({ status: 'pass', detail: home.scratch.cwd, plugin: 'team' });
    expect([code, checks.plugins.status]).to.deep.equal([1, 'fail']);
    expect(checks.plugins.detail).to.contain('no export named absent');
  });

  it('repairs with --fix only, and reports how things then stand', async () => {
    const { scratch } = home;
    const config = scratch.write(scratch.paths.configFile, '[aicd.webhook]\nsecret = "a-plain-secret"\n', 0o644);
    const stale = scratch.write(join(scratch.paths.runtime, 'session-ab.sock'), '');
    await keepWaiting(scratchEngine(scratch), [{ ts: new Date().toISOString(), kind: 'test', data: {} }]);
    const ids = ['socket', 'supervisor', 'audit', 'permissions'];

    const before = await doctor();
    for (const id of ids) expect(before.checks[id], id).to.include({ status: 'warn', fixable: true, fixed: null });
    const after = await doctor('--fix');
    for (const id of ids) expect(after.checks[id], id).to.include({ status: 'pass' }).and.not.include({ fixed: null });
    expect([statSync(config).mode & 0o777, existsSync(stale), await home.isRunning()]).to.deep.equal([
      0o600,
      false,
      true,
    ]);
    expect(readFileSync(auditFiles(scratch.paths).log, 'utf8')).to.contain('"deferred":true');
  });
});

describe("doctor's checks", () => {
  it('suggest the nearest name for an unknown key', async () => {
    const scratch = scratchHome();
    scratch.writeConfig('[llm]\ndefault_provder = "x"\n[rca_agent]\nanything = 1\n');
    const { status, detail } = await check(scratch, 'config');
    expect(status).to.equal('warn');
    expect(detail).to.contain('did you mean llm.default_provider').and.not.contain('rca_agent');
  });

  for (const [settings, cause] of [
    ['endpoint = "http://127.0.0.1/v1"\napi_key = "env:UNSET_KEY"', 'UNSET_KEY'],
    ['cli_path = "no-such-assistant"', 'was not found'],
    ['endpoint = "ftp://127.0.0.1"', 'endpoint'],
  ]) {
    it(`fail a provider that cannot work: ${cause}`, async () => {
      const scratch = scratchHome();
      scratch.writeConfig(`[llm.providers.mine]\n${settings}\n`);
      const { status, detail } = await check(scratch, 'provider');
      expect(status).to.equal('fail');
      expect(detail).to.contain(cause);
    });
  }

  it('fail a secret in a keychain that is turned off', async () => {
    const scratch = scratchHome({ AIC_NO_KEYCHAIN: '1' });
    scratch.writeConfig('[aicd.webhook]\nsecret = "keychain:hook"\n');
    expect(await check(scratch, 'keychain')).to.include({ status: 'fail' });
  });

  it('give both ways out when the audit key is only in the keychain, and fail a cut log', async () => {
    const scratch = scratchHome();
    const files = auditFiles(scratch.paths);
    await scratchEngine(scratch).audit.record('test', {});
    const key = readFileSync(files.key);
    rmSync(files.key);
    const { status, fix_hint } = await check(scratch, 'audit', { fix: true });
    expect([status, existsSync(files.key)]).to.deep.equal(['warn', false]);
    expect(fix_hint).to.contain('AIC_AUDIT_KEYCHAIN=1').and.contain('aic audit reset');

    scratch.write(files.key, key);
    truncateSync(files.log);
    expect(await check(scratch, 'audit')).to.include({ status: 'fail' });
  });

  it('rewrite hooks that are out of date, in the mode that was chosen, and install none unasked', async () => {
    const scratch = scratchHome({ SHELL: '/bin/zsh' });
    expect((await check(scratch, 'shell_hook', { fix: true })).fix_hint).to.contain('aic init zsh');
    installHooks(scratch, 'bash', 'hook-mode');
    rmSync(scratch.paths.data, { recursive: true });
    expect(await check(scratch, 'shell_hook')).to.include({ status: 'warn', fixable: true });
    expect((await check(scratch, 'shell_hook', { fix: true })).detail).to.match(/^Installed in .*\(hook-mode\)/);
  });

  it('ask for no session where hook mode was chosen', async () => {
    const scratch = scratchHome({ SHELL: '/bin/zsh' });
    expect((await check(scratch, 'daemon')).status).to.equal('warn');
    installHooks(scratch, 'zsh', 'hook-mode');
    expect((await check(scratch, 'daemon')).status).to.equal('pass');
  });

  it('say where the master key is, and fail when it is lost', async () => {
    const scratch = scratchHome();
    new Vault(scratchEngine(scratch));
    expect((await check(scratch, 'vault')).detail).to.contain(`is in the file ${masterKeyFile(scratch.paths)}`);
    rmSync(masterKeyFile(scratch.paths));
    expect(await check(scratch, 'vault')).to.include({ status: 'fail' });
  });

  it('warn where there is no sandbox, and fail a session that was named and is not there', async () => {
    if (process.platform === 'linux') {
      expect(await check(scratchHome({ AIC_LANDLOCK_ABI: '0' }), 'sandbox')).to.include({ status: 'warn' });
    }
    expect(await check(scratchHome(), 'daemon', { session: 'ab' })).to.include({ status: 'fail' });
  });

  it("contain a plugin's check that throws, hangs, returns nonsense or prints a secret", async () => {
    const token = `ghp_${'a1B2c3'.repeat(6)}`;
    const checks = [
      { id: 'throws', run: () => JSON.parse('{') },
      { id: 'hangs', timeoutSecs: 0.05, run: () => new Promise(() => undefined) },
      { id: 'nonsense', run: () => 'fine' },
      { id: 'bad-fix', run: () => ({ status: 'warn', detail: token, remedy: 'r', fix: () => JSON.parse('{') }) },
    ] as unknown as DoctorCheck[];
    const engine = scratchEngine(scratchHome(), [{ plugin: 'team', hooks: { doctorChecks: () => checks } }]);
    const reports = await runDoctor(engine, { ...LOOK, fix: true });
    expect(reports.map(({ status }) => status)).to.deep.equal(['fail', 'fail', 'fail', 'warn']);
    expect(reports[3]?.detail).to.contain('The repair failed').and.not.contain(token);
  });

  describe('of a model', () => {
    let server: ModelServer;
    let scratch: ScratchHome;
    beforeEach(async () => {
      server = await startModelServer('pong');
      scratch = scratchHome();
      scratch.writeConfig(server.config());
    });
    afterEach(() => server.close());

    it('send no request unasked, and fail an endpoint that is down', async () => {
      for (const id of ['provider', 'llm_endpoint']) expect(await check(scratch, id)).to.include({ status: 'pass' });
      expect(await check(scratch, 'tool_calling')).to.equal(undefined);
      expect(server.requests).to.deep.equal([]);
      await server.close();
      const { status, detail } = await check(scratch, 'llm_endpoint');
      expect(status).to.equal('fail');
      expect(detail).to.contain('connection refused');
    });

    it('go through the proxy that the environment names', async () => {
      const proxy = await startModelServer('unused');
      await proxy.close();
      scratch.env.HTTP_PROXY = proxy.url;
      expect((await check(scratch, 'llm_endpoint')).fix_hint).to.contain('HTTP_PROXY');
    });

    it('tell with --probe-tools whether it calls tools', async () => {
      const probe = () => check(scratch, 'tool_calling', { probeTools: true });
      expect(await probe()).to.include({ status: 'warn' });
      server.script({ toolCalls: [{ name: 'ping', input: { word: 'pong' } }] });
      expect(await probe()).to.include({ status: 'pass' });
      server.script({ status: 400, body: { error: { message: 'this model does not support tools' } } });
      expect(await probe()).to.include({ status: 'warn' });
      server.script({ status: 401, body: { error: { message: `bad key ${MODEL_KEY}` } } });
      const refused = await probe();
      expect(refused.status).to.equal('fail');
      expect(refused.detail).to.contain('refused the API key').and.not.contain(MODEL_KEY);
    });
  });
});
