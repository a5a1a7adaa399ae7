import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { needs } from './needs.ts';
import { binPath, runProgram, type Outcome } from './run-program.ts';
import type { ScratchHome } from './scratch-home.ts';

const NAMESPACES = ['--mount', '--net', '--pid'];

/** Its own processes, ports and mounts, where nothing happens but what the test does. */
export interface PrivateHost {
  /** What starts a program in it. */
  enter: [string, ...string[]];
  /** Runs a script of the test's, which must succeed. What it leaves running must not hold its output. */
  shell(script: string): Promise<string>;
  aic(args: string[], env?: Record<string, string>): Promise<Outcome>;
  /** Ends all its processes, which takes its mounts with them. */
  end(): Promise<void>;
}

export async function privateHost(test: Parameters<typeof needs>[0], scratch: ScratchHome): Promise<PrivateHost> {
  const unshare = [...NAMESPACES, '--fork', '--mount-proc', '--kill-child'];
  needs(test, 'the right to make namespaces', spawnSync('unshare', [...unshare, 'true']).status === 0);
  // A shell reaps the orphans, and ends with its input, also when the test process is killed.
  const holder = spawn('unshare', [...unshare, 'sh', '-c', 'echo; cat; :'], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(holder.stdout, 'data');
  const init = readFileSync(`/proc/${String(holder.pid)}/task/${String(holder.pid)}/children`, 'utf8').trim();
  const enter: PrivateHost['enter'] = ['nsenter', '--target', init, ...NAMESPACES, `--wdns=${scratch.cwd}`];
  return {
    enter,
    async shell(script) {
      const { code, stdout, stderr } = await runProgram(scratch, [...enter, 'bash', '-ec', script]);
      if (code !== 0) throw new Error(`${script}\n${stderr}`);
      return stdout.trim();
    },
    aic: (args, env) => runProgram(scratch, [...enter, process.execPath, binPath('aic'), ...args], { env }),
    async end() {
      holder.stdin.end();
      await once(holder, 'exit');
    },
  };
}
