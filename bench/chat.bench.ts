// The built `aic chat` on a PTY, with a provider configured: the time until its prompt is drawn, as a median of 20 beside
// bare Node on the same kind of PTY, and the CPU that it and its monitor use while nobody types. Linux only.
import { setTimeout as sleep } from 'node:timers/promises';
import { readProcesses, TICKS_PER_SEC } from '@aic/engine/diagnostics/procfs/processes';
import { openChat } from '@aic/test-kit/drive-chat';
import { startModelServer } from '@aic/test-kit/model-server';
import { binPath } from '@aic/test-kit/run-program';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import { spawn } from 'node-pty';
import type { Figure } from './figure.ts';
import { median } from './timing.ts';

const ROUNDS = 20;
const SETTLE_SECS = 5;
const IDLE_SECS = 30;

export async function measure(): Promise<Figure[]> {
  const server = await startModelServer();
  const scratch = scratchHome();
  scratch.writeConfig(server.config());
  const [node, chat]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    node.push(await timeOnPty(scratch, ['-e', '0']));
    chat.push(await timeOnPty(scratch, [binPath('aic'), 'chat'], 'you ❯'));
  }
  const idle = await idlePercent(scratch);
  await server.close();
  return [
    {
      name: 'aic chat, until the prompt',
      value: median(chat) / median(node),
      unit: '× node -e 0',
      atMost: 6,
      detail: `${median(chat).toFixed(0)} ms against ${median(node).toFixed(0)} ms`,
    },
    {
      name: 'an idle chat and its monitor',
      value: idle,
      unit: '% of a core',
      atMost: 2,
      detail: `over ${IDLE_SECS} s`,
    },
  ];
}

/** Milliseconds until Node prints `awaited`, or with none until it exits. */
function timeOnPty({ cwd, env }: ScratchHome, args: string[], awaited?: string): Promise<number> {
  const started = performance.now();
  const pty = spawn(process.execPath, args, { cwd, env, name: 'xterm-256color' });
  let output = '';
  let time: number | undefined;
  pty.onData((data) => {
    output += data;
    if (awaited === undefined || time !== undefined || !output.includes(awaited)) return;
    time = performance.now() - started;
    pty.kill('SIGKILL');
  });
  return new Promise((resolve, reject) => {
    pty.onExit(() => {
      if (awaited !== undefined && time === undefined) reject(new Error(`There was no prompt:\n${output}`));
      else resolve(time ?? performance.now() - started);
    });
  });
}

async function idlePercent(scratch: ScratchHome): Promise<number> {
  const terminal = await openChat(scratch);
  const { pid } = terminal.pty;
  const ticks = (): number =>
    readProcesses('/')
      .filter((each) => each.pid === pid || each.ppid === pid)
      .reduce((sum, { cpuTicks }) => sum + cpuTicks, 0);
  try {
    await terminal.shows('mem ');
    await sleep(SETTLE_SECS * 1000);
    const before = ticks();
    await sleep(IDLE_SECS * 1000);
    return (100 * (ticks() - before)) / TICKS_PER_SEC / IDLE_SECS;
  } finally {
    terminal.close();
  }
}
