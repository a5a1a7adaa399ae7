// Prints what the mount points in its arguments answer. A thread that waits on a hung mount keeps Node from exiting,
// so this is a process of its own, which aic can leave behind.
import { stat, statfs } from 'node:fs/promises';
import type { MountAnswer } from '@aic/plugin-sdk';
import { errorCode, systemReason } from '../../config/system-error.ts';
import { PATIENCE_MS } from './ask-mounts.ts';

const points = process.argv.slice(2);
const answers: MountAnswer[] = [];

// Each hung mount keeps one thread. The pool is made on first use.
process.env.UV_THREADPOOL_SIZE = String(points.length);

async function ask(point: string): Promise<void> {
  try {
    const space = await statfs(point);
    // FUSE answers a stranger's statfs by itself, with zeros. Only a look at the files shows whether anyone is there.
    await stat(point);
    answers.push({ point, space });
  } catch (error) {
    answers.push({ point, code: errorCode(error) ?? '', reason: systemReason(error) });
  }
}

const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS).unref());
void Promise.race([Promise.all(points.map(ask)), patience]).then(() => {
  // Not even SIGKILL ends some waits, so the NUL tells aic not to wait for the exit.
  const isStuck = answers.length < points.length;
  process.stdout.write(`${JSON.stringify(answers)}\n${isStuck ? '\0' : ''}`, () => {
    if (isStuck) process.kill(process.pid, 'SIGKILL');
  });
});
