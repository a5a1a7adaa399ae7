import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dist } from './layout.ts';

/** V8 caches only the functions that have run, so these are the runs that must start fastest. */
const TRAINING_RUNS = [['--version'], ['run', '--', 'git', 'brnch'], ['--json', '--file', 'build.log']];

export function trainCodeCache(): void {
  const home = mkdtempSync(join(tmpdir(), 'aic-build-'));
  const trainer = join(home, 'train.cjs');
  writeFileSync(join(home, 'build.log'), "main.c:3:1: error: expected ';'\nmake: *** [Makefile:2: all] Error 1\n");
  writeFileSync(
    trainer,
    `process.on('exit', () => require(${JSON.stringify(join(dist, 'load-bundle.cjs'))}).saveCache());
     require(${JSON.stringify(join(dist, 'cli.cjs'))}).main();`,
  );
  const env = { HOME: home, XDG_RUNTIME_DIR: home, PATH: process.env.PATH, AIC_NO_RUN: '1' };
  for (const args of TRAINING_RUNS)
    spawnSync(process.execPath, [trainer, ...args], { cwd: home, env, stdio: 'ignore' });
  rmSync(home, { recursive: true });
}
