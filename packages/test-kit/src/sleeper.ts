import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

/** Hands `work` a child of this process's that only waits, and ends it afterwards. */
export async function withSleeper<T>(work: (child: ChildProcess & { pid: number }) => Promise<T>): Promise<T> {
  const child = spawn('/bin/cat', { stdio: ['pipe', 'ignore', 'ignore'] });
  await once(child, 'spawn');
  try {
    return await work(child as ChildProcess & { pid: number });
  } finally {
    child.kill('SIGKILL');
  }
}

/** False also for a zombie, which a container with no init never reaps. Linux only. */
export function isRunning(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
