// aic-session beside util-linux `script`, each running the same bash on a real PTY that this process reads.
// The two take turns, and each figure compares medians.
// - Throughput: `cat` of 32 MB of build-log lines, from Enter to the last byte.
// - Echo: from a key's write to its echo by bash's line editor.
// - Memory: resident size from /proc, when idle beside a Node that only waits, and after relaying 1 GB of those lines.
// - First prompt: from spawning `bash` to its prompt, after `aic init` and without it, over the time of `node -e 0`.
// - Hooks: 500 commands typed ahead, with the hooks (spooling, and marking under aic-session) and without.
import { spawn as spawnProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { installHooks } from '@aic/cli/setup/install-hooks';
import { SHELLS, type Shell } from '@aic/cli/setup/shells';
import { isInstalled } from '@aic/test-kit/needs';
import type { ScratchHome } from '@aic/test-kit/scratch-home';
import { PROMPT, shellHome } from '@aic/test-kit/test-shell';
import { spawn, type IPty } from 'node-pty';
import type { Figure } from './figure.ts';
import { BARE_NODE, median, timeOnce } from './timing.ts';

type Argv = [string, ...string[]];

const SESSION: Argv = ['aic-session', '--shell', 'bash'];
const SCRIPT: Argv = ['script', '-qc', 'bash', '/dev/null'];
const LOG_MB = 32;
const COMMANDS = 500;

/** A terminal that only looks for a text, so that it is never the slow end. */
class Driver {
  readonly pty: IPty;
  private seen = '';
  private awaited: { text: string; found: () => void } | undefined;

  constructor({ env, cwd }: ScratchHome, [program, ...args]: Argv) {
    this.pty = spawn(program, args, { env, cwd, name: 'xterm-256color', encoding: null });
    this.pty.onData((data) => {
      const chunk = data as unknown as Buffer;
      this.seen = this.seen.slice(-32) + chunk.toString('latin1', Math.max(0, chunk.length - 1024));
      // fish 4 waits for the answer to this question.
      if (this.seen.endsWith('\x1b[0c')) this.pty.write('\x1b[?1;2c');
      if (this.awaited && this.seen.includes(this.awaited.text)) this.awaited.found();
    });
  }

  /** Milliseconds from typing `keys` to seeing `text`. */
  async time(keys: string, text: string): Promise<number> {
    const began = performance.now();
    this.seen = '';
    await new Promise<void>((found) => {
      this.awaited = { text, found };
      this.pty.write(keys);
    });
    return performance.now() - began;
  }

  async close(): Promise<void> {
    await new Promise((exited) => {
      this.pty.onExit(exited);
      this.pty.write('\x15exit\r');
    });
  }
}

async function started(scratch: ScratchHome, argv: Argv): Promise<Driver> {
  const driver = new Driver(scratch, argv);
  await driver.time('', PROMPT);
  return driver;
}

async function medians<T>(
  subjects: readonly T[],
  rounds: number,
  time: (subject: T) => Promise<number>,
): Promise<number[]> {
  const runs = subjects.map((subject) => ({ subject, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) for (const { subject, times } of runs) times.push(await time(subject));
  return runs.map(({ times }) => median(times));
}

function residentMb(pid: number | undefined): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${String(pid)}/status`, 'utf8'))?.[1]) / 1024;
}

async function bareNodeMb({ env }: ScratchHome): Promise<number> {
  const node = spawnProcess(process.execPath, ['-e', 'process.stdin.resume(); console.log()'], { env });
  await once(node.stdout, 'data');
  const megabytes = residentMb(node.pid);
  node.stdin.end();
  return megabytes;
}

async function relayFigures(): Promise<Figure[]> {
  const scratch = shellHome('bash');
  const line = (n: number): string =>
    `[${n}] Compiling module ${n % 977} of the project: src/part${n % 89}/file${n}.c\n`;
  scratch.write(
    'log',
    Array.from({ length: 600_000 }, (_, n) => line(n))
      .join('')
      .slice(0, LOG_MB * 1e6),
  );
  const [session, script] = [await started(scratch, SESSION), await started(scratch, SCRIPT)];
  await sleep(500);
  const [idle, bare] = [residentMb(session.pty.pid), await bareNodeMb(scratch)];

  const [echo = NaN, scriptEcho = NaN] = await medians([session, script], 500, async (driver) => {
    const milliseconds = await driver.time('x', 'x');
    await driver.time('\x7f', '\b');
    return milliseconds;
  });
  const [flood = NaN, scriptFlood = NaN] = await medians([session, script], 7, async (driver) => {
    const milliseconds = await driver.time('cat log\r', PROMPT);
    // The session digests an output once it has ended, which must not fall in the other's turn.
    await sleep(500);
    return milliseconds;
  });
  await session.time(`for i in {1..${Math.ceil(1000 / LOG_MB)}}; do cat log; done\r`, PROMPT);
  await sleep(500);
  const flooded = residentMb(session.pty.pid);
  await Promise.all([session.close(), script.close()]);

  const rate = (milliseconds: number): string => `${((LOG_MB * 1000) / milliseconds).toFixed(0)} MB/s`;
  return [
    {
      name: 'throughput',
      value: scriptFlood / flood,
      unit: '× script',
      atLeast: 0.9,
      detail: `${rate(flood)} and ${rate(scriptFlood)}`,
    },
    {
      name: 'keystroke echo',
      value: echo / scriptEcho,
      unit: '× script',
      atMost: 2.5,
      detail: `${echo.toFixed(3)} and ${scriptEcho.toFixed(3)} ms`,
    },
    {
      name: 'idle memory',
      value: idle / bare,
      unit: '× bare Node',
      atMost: 1.3,
      detail: `${idle.toFixed(0)} and ${bare.toFixed(0)} MB`,
    },
    { name: 'memory after 1 GB', value: flooded, unit: 'MB', atMost: 100 },
  ];
}

function homeWith(shell: Shell, setup: 'attach' | 'hook-mode'): ScratchHome {
  const scratch = shellHome(shell);
  installHooks(scratch, shell, setup);
  return scratch;
}

async function firstPrompt(shell: Shell): Promise<Figure> {
  const [attached, plain] = [homeWith(shell, 'attach'), shellHome(shell)];
  const toPrompt = async (scratch: ScratchHome): Promise<number> => {
    const began = performance.now();
    const driver = await started(scratch, [shell]);
    const milliseconds = performance.now() - began;
    await driver.close();
    return milliseconds;
  };
  const [captured = NaN, bare = NaN, node = NaN] = await medians(
    [() => toPrompt(attached), () => toPrompt(plain), () => Promise.resolve(timeOnce(plain, BARE_NODE))],
    21,
    (time) => time(),
  );
  const detail = `${captured.toFixed(0)} ms, bare ${bare.toFixed(0)} ms, node ${node.toFixed(0)} ms`;
  return {
    name: `first prompt, ${shell}`,
    value: (captured - bare) / node,
    unit: '× node -e 0 later',
    atMost: 2,
    detail,
  };
}

async function hookCost(shell: Shell): Promise<Figure[]> {
  const drivers = [
    await started(shellHome(shell), [shell]),
    await started(homeWith(shell, 'hook-mode'), [shell]),
    await started(shellHome(shell), ['aic-session', '--shell', shell, '--no-hook']),
    await started(shellHome(shell), ['aic-session', '--shell', shell]),
  ];
  const keys = `${Array.from({ length: COMMANDS }, (_, n) => `true ${n}\r`).join('')}printf 'en%s\\n' ded\r`;
  const times = await medians(drivers, 5, async (driver) => (await driver.time(keys, 'ended')) / COMMANDS);
  await Promise.all(drivers.map((driver) => driver.close()));
  const [plain = NaN, spooling = NaN, relayed = NaN, marking = NaN] = times;
  return [
    { name: `hooks in hook mode, ${shell}`, value: spooling - plain, unit: 'ms a prompt', atMost: 1 },
    { name: `hooks under aic-session, ${shell}`, value: marking - relayed, unit: 'ms a prompt', atMost: 1 },
  ];
}

export async function measure(): Promise<Figure[]> {
  const figures = await relayFigures();
  for (const shell of SHELLS.filter(isInstalled)) figures.push(await firstPrompt(shell), ...(await hookCost(shell)));
  return figures;
}
