// What confinement costs. `true` is run as a model's command would be, by a warm engine: classified, its workspace
// searched for secret names, planned, started through the launcher and waited for. The workspace has 2,000 files in 200
// folders, and a secret at each depth. Each round takes turns with `node -e 0`, and the figures are ratios of medians.
// `aic sandbox run` is timed whole, with aic's own start.
import { spawnSync } from 'node:child_process';
import { commandAction } from '@aic/engine/tools/commands/command-action';
import { openCommandGate } from '@aic/engine/tools/commands/command-gate';
import { binPath } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import type { Figure } from './figure.ts';
import { BARE_NODE, median, timeCommands } from './timing.ts';

const ROUNDS = 30;

function fillWorkspace(scratch: ScratchHome): void {
  for (let file = 0; file < 2000; file++) scratch.write(`src/${file % 10}/${file % 200}/${file}.ts`, '');
  for (const secret of ['.env', 'src/1/tls.key', 'src/1/1/id_rsa', `${scratch.home}/.ssh/id_rsa`])
    scratch.write(secret, '');
}

async function time(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function measure(): Promise<Figure[]> {
  const scratch = scratchHome();
  fillWorkspace(scratch);
  const gate = openCommandGate(scratchEngine(scratch), scratch.cwd);
  if (!gate.support.mechanism) throw new Error(gate.support.reason);

  const runConfined = async (): Promise<void> => {
    const { exitCode, notes } = await commandAction(gate, { line: 'true' }, false).run(new AbortController().signal);
    if (exitCode !== 0) throw new Error(notes.join(' '));
  };
  const [bare, confined]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await time(() => spawnSync(process.execPath, ['-e', '0'], { env: scratch.env })));
    confined.push(await time(runConfined));
  }
  const whole = timeCommands(scratch, {
    node: BARE_NODE,
    aic: { argv: [process.execPath, binPath('aic'), 'sandbox', 'run', '--', 'true'] },
  });

  const ratio = (own: number, node: number): Omit<Figure, 'name'> => ({
    value: own / node,
    unit: '× node -e 0',
    detail: `${own.toFixed(0)} ms against ${node.toFixed(0)} ms`,
  });
  return [
    { name: 'a confined command', ...ratio(median(confined), median(bare)), atMost: 2 },
    { name: 'aic sandbox run, whole', ...ratio(whole.aic, whole.node) },
  ];
}
