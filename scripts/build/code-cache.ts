import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { spawn } from 'node-pty';
import { dist } from './layout.ts';

/** V8 caches only the functions that have run, so these are the runs that must start fastest. */
const TRAINING_RUNS = [['--version'], ['run', '--', 'git', 'brnch'], ['--json', '--file', 'build.log']];

export async function trainCodeCaches(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'aic-build-'));
  const env = { HOME: home, XDG_RUNTIME_DIR: home, PATH: process.env.PATH, AIC_NO_RUN: '1' };
  const session = spawn(process.execPath, [writeTrainer(home, 'aic-session', ''), '--shell', 'pwd'], {
    cwd: home,
    env,
  });
  await new Promise((resolve) => session.onExit(resolve));

  writeFileSync(join(home, 'build.log'), "main.c:3:1: error: expected ';'\nmake: *** [Makefile:2: all] Error 1\n");
  const cli = writeTrainer(home, 'cli', '.main()');
  for (const args of TRAINING_RUNS) spawnSync(process.execPath, [cli, ...args], { cwd: home, env, stdio: 'ignore' });
  const chat = spawn(process.execPath, [cli, 'chat'], { cwd: home, env });
  chat.write('exit\r');
  await new Promise((resolve) => chat.onExit(resolve));
  rmSync(home, { recursive: true });
}

/** A script that runs a bundle, and saves its cache at exit. */
function writeTrainer(folder: string, name: string, call: string): string {
  const file = join(folder, `train-${name}.cjs`);
  writeFileSync(
    file,
    `process.on('exit', () => require(${JSON.stringify(join(dist, 'load-bundle.cjs'))}).saveCache());
     require(${JSON.stringify(join(dist, `${name}.cjs`))})${call};`,
  );
  return file;
}
