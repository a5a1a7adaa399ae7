import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isInstalled } from '@aic/test-kit/needs';
import { runProgram, type Outcome, type RunOptions } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import type { Case } from './case.ts';

export type Run = (argv: string[], options?: RunOptions) => Promise<Outcome>;

const PRELUDE = readFileSync(new URL('prelude.bash', import.meta.url), 'utf8');
const AS_USER = ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'];
const NAMESPACES = ['--net', '--mount', '--pid', '--mount-proc', '--kill-child'];
const MAX_SECONDS = '120';
const goCache = scratchHome().root;

/** Why no case can be set up on this machine. */
export function stageProblem(): string | undefined {
  const missing = ['unshare', 'nsenter', 'setpriv', 'ip', 'ss'].filter((program) => !isInstalled(program));
  if (missing.length > 0) return `needs ${missing.join(', ')}`;
  return spawnSync('unshare', [...NAMESPACES, 'true']).status === 0 ? undefined : 'needs root, to make namespaces';
}

/** Sets a case up where it has only loopback and sees only its own processes, all of which end with `use`. */
export async function onStage<Result>(
  { name, setup = '', asUser, shell = 'bash' }: Case,
  use: (run: Run) => Promise<Result>,
): Promise<Result> {
  const scratch = scratchHome({
    PATH: `/usr/bin:/usr/sbin:${asUser ? '' : (process.env.PATH ?? '')}`,
    SHELL: `/bin/${shell}`,
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    GOCACHE: goCache,
    GOPROXY: 'off',
    GIT_EDITOR: 'true',
    npm_config_offline: 'true',
    npm_config_audit: 'false',
    PIP_NO_INDEX: '1',
  });
  const own = asUser ? `chown -R 65534:65534 ${scratch.root}` : '';
  const script = [PRELUDE, own, `{ :\n${setup}\n} >&2 </dev/null`, 'echo ready; read -r'].join('\n');
  const holder = spawn('unshare', [...NAMESPACES, 'bash', '-c', script], { cwd: scratch.cwd, env: scratch.env });
  let log = '';
  holder.stderr.on('data', (chunk) => (log += String(chunk)));
  const ended = once(holder, 'exit');
  await Promise.race([once(holder.stdout, 'data'), ended]);
  if (holder.exitCode !== null) throw new Error(`The setup of ${name} failed: ${log}`);

  const pid = String(holder.pid);
  const enter = [
    '-t',
    pid,
    '--net',
    '--mount',
    `--pid=/proc/${pid}/ns/pid_for_children`,
    '--wd',
    ...(asUser ? AS_USER : []),
  ];
  try {
    return await use((argv, options) =>
      runProgram(scratch, ['nsenter', ...enter, 'timeout', MAX_SECONDS, ...argv], options),
    );
  } finally {
    holder.stdin.end();
    await ended;
  }
}
