import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { daemonStatus } from '@aic/daemons/control/daemon-status';
import { lockHolder } from '@aic/daemons/supervisor/daemon-lock';
import { sendSignal } from '@aic/daemons/supervisor/processes';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';

export type DaemonHome = ReturnType<typeof daemonHome>;

/** A scratch home, with ways to run aicd in it. `end` kills whatever was started. */
export function daemonHome(scratch = scratchHome()) {
  const endings: (() => void)[] = [];
  const start = (program: string, args: string[], env = {}) => {
    const child = spawn(program, args, { env: { ...scratch.env, ...env }, stdio: 'ignore' });
    endings.push(() => child.kill('SIGKILL'));
    return Object.assign(child, { exited: once(child, 'exit').then(([code]) => code) });
  };
  const spawnDaemon = (env = {}) => start(process.execPath, [binPath('aicd')], env);
  const isRunning = async () => (await daemonStatus(scratch.paths)).state === 'running';
  return {
    scratch,
    socket: join(scratch.paths.runtime, 'aicd.sock'),
    pidFile: join(scratch.paths.runtime, 'aicd.pid'),
    endings,
    spawnDaemon,
    isRunning,
    startStranger: () => start('sleep', ['600']),
    async startDaemon(env = {}) {
      const daemon = spawnDaemon(env);
      await waitFor('aicd', isRunning);
      return daemon;
    },
    async json(...args: string[]) {
      const { code, stdout, stderr } = await runAic(scratch, [...args, '--json']);
      return { code, stderr, document: JSON.parse(stdout) };
    },
    logNames: () =>
      readdirSync(scratch.paths.state)
        .filter((name) => name.startsWith('aicd.'))
        .sort(),
    logText() {
      return readFileSync(join(scratch.paths.state, this.logNames().at(-1)!), 'utf8');
    },
    /** Links a plugin whose hooks are the exports of `source`. */
    addPlugin(name: string, hooks: Record<string, string>, source: string, apiVersion = 1) {
      const targets = Object.entries(hooks).map(([hook, identifier]) => [hook, { target: './index.js', identifier }]);
      const manifest = { name, version: '1.0.0', aic: { apiVersion }, oclif: { hooks: Object.fromEntries(targets) } };
      scratch.write(`${name}/package.json`, JSON.stringify(manifest));
      scratch.write(`${name}/index.js`, source);
      const plugins = [{ name, type: 'link', root: join(scratch.cwd, name) }];
      scratch.write(
        join(scratch.home, '.local/share/aic/package.json'),
        JSON.stringify({ oclif: { schema: 1, plugins } }),
      );
    },
    end() {
      const pid = lockHolder(scratch.paths);
      if (pid !== undefined) sendSignal(pid, 'SIGKILL');
      for (const ending of endings) ending();
    },
  };
}
