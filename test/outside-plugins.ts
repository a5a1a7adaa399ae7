// Builds and installs plugins as a team would, against an aic that is installed away from the checkout.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { privateHost } from '@aic/test-kit/private-host';
import { runProgram } from '@aic/test-kit/run-program';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

/** `aic` gives the installed program's path, and `env` is npm's environment. */
export function describeOutsidePlugins(aic: () => string, env: NodeJS.ProcessEnv) {
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--prefer-offline'], { cwd, env: { ...env, AIC_BIN: aic() }, stdio: 'pipe' });

  async function run(home, ...args) {
    const { code, stdout, stderr } = await runProgram(home, [aic(), ...args]);
    expect(code, stderr).to.equal(0);
    return stdout;
  }

  it('creates a plugin that npm installs, tests and packs as it is', async () => {
    const home = scratchHome();
    await run(home, 'plugins', 'create', 'acme-checks');
    for (const step of ['install', 'test', 'pack']) npm(join(home.cwd, 'acme-checks'), step);
    await run(home, 'plugins', 'install', 'acme-checks/acme-checks-0.1.0.tgz');
    expect(await run(home, 'probes', 'list')).to.include('acme_checks_queue');
  });

  it('takes the Redis example, which finds a real server at its maxmemory', async function () {
    needsPrograms(this, 'redis-server', 'redis-cli');
    const home = scratchHome();
    const example = join(home.cwd, 'plugin-redis');
    cpSync(join(checkout, 'examples/plugin-redis'), example, {
      recursive: true,
      filter: (path) => !/redis\/(?:dist|node_modules)$/.test(path),
    });
    const { sdk } = JSON.parse(await run(home, 'plugins', '--json'));
    npm(example, 'install', sdk);
    for (const step of ['test', 'pack']) npm(example, step);
    await run(home, 'plugins', 'install', join(example, 'aic-plugin-redis-0.1.0.tgz'));

    // Here the only server that it can discover is the test's own.
    const host = await privateHost(this, home);
    try {
      await host.shell(`
        ip link set lo up
        redis-server --port 7001 --bind 127.0.0.1 --save '' --maxmemory 8mb >/dev/null 2>&1 &
        until redis-cli -p 7001 ping; do sleep 0.1; done`);
      const findings = async () => {
        const { stdout } = await runProgram(home, [...host.enter, aic(), 'diagnose', '--json']);
        const { probes, auto_findings } = JSON.parse(stdout).diagnosis;
        expect(probes.find(({ id }) => id === 'redis')).to.include({ status: 'ok' });
        return auto_findings.filter(({ probe_id }) => probe_id === 'redis');
      };
      expect(await findings()).to.deep.equal([]);
      const replies = await host.shell(
        `for key in $(seq 1000); do echo "setrange $key 10000 x"; done | redis-cli -p 7001`,
      );
      expect(replies).to.include('OOM command not allowed');
      expect((await findings())[0]).to.include({
        rule_id: 'redis.maxmemory',
        severity: 'crit',
        subject: '127.0.0.1:7001',
      });
    } finally {
      await host.end();
    }
  });
}
