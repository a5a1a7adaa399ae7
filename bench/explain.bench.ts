// Whole runs of the built aic, as medians of 30, beside bare Node and beside thefuck on the same typo.
// thefuck is timed in the mode that only prints its correction.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isInstalled } from '@aic/test-kit/needs';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import type { Figure } from './figure.ts';
import { BARE_NODE, timeCommands, type TimedCommand } from './timing.ts';

const TYPO_OUTPUT = "git: 'brnch' is not a git command. See 'git --help'.\n\nThe most similar command is\n\tbranch\n";

/** A home with an installed copy of each of aic's plugins, the optional ones too, and a team's own. */
async function homeWithEveryPlugin(): Promise<string> {
  const home = scratchHome();
  const ours = readdirSync(join(checkout, 'plugins'));
  for (const args of [
    ['create', 'acme'],
    ['install', './acme', ...ours],
  ]) {
    const { code, stderr } = await runAic(home, ['plugins', ...args]);
    if (code !== 0) throw new Error(stderr);
  }
  return home.home;
}

export async function measure(): Promise<Figure[]> {
  const aic = (...args: string[]): TimedCommand['argv'] => [process.execPath, binPath('aic'), ...args];
  const hasPeer = isInstalled('thefuck');
  const times = timeCommands(scratchHome(), {
    node: BARE_NODE,
    version: { argv: aic('--version') },
    piped: { argv: aic(), input: TYPO_OUTPUT, env: { AIC_COMMAND: 'git brnch' } },
    plugins: { argv: aic(), input: TYPO_OUTPUT, env: { AIC_COMMAND: 'git brnch', HOME: await homeWithEveryPlugin() } },
    run: { argv: aic('run', '--', 'git', 'brnch'), exitCode: 1 },
    thefuck: hasPeer ? { argv: ['thefuck', '--yes', 'git', 'brnch'] } : BARE_NODE,
  });
  const ratio = (name: string, time: number, peer: 'node' | 'thefuck'): Figure => ({
    name,
    value: time / times[peer],
    unit: peer === 'node' ? '× node -e 0' : '× thefuck',
    atMost: peer === 'node' ? 4 : 1,
    detail: `${time.toFixed(0)} ms against ${times[peer].toFixed(0)} ms`,
  });
  return [
    ratio('aic --version', times.version, 'node'),
    ratio('a typo, piped in', times.piped, 'node'),
    ratio('a typo, piped in, with every plugin installed', times.plugins, 'node'),
    ratio('a typo, through aic run', times.run, 'node'),
    ...(hasPeer ? [ratio('a typo, through aic run', times.run, 'thefuck')] : []),
  ];
}
