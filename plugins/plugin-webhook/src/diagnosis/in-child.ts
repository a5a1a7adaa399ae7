import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { firstText, LONG } from '../alerts/fields.ts';
import type { Outcome } from '../events/event.ts';
import type { Order } from './diagnose-alert.ts';

/** A local model may take minutes to answer. */
const LIMIT_SECS = 600;
const RETRY_PAUSE_MS = 1000;

export interface ChildOptions {
  aicCommand: readonly [string, ...string[]];
  signal: AbortSignal;
  limitSecs?: number;
}

/** Diagnoses in a process of its own, so that a probe that hangs or crashes costs aicd nothing. */
export async function diagnoseInChild(order: Order, options: ChildOptions): Promise<Outcome> {
  const first = await runChild(order, options);
  if (!first.wasKilled) return first.outcome;
  // A sick host kills processes. So does a service manager, which by the end of the pause has told aicd to stop too.
  await sleep(RETRY_PAUSE_MS, undefined, { signal: options.signal });
  return (await runChild(order, options)).outcome;
}

async function runChild(
  order: Order,
  { aicCommand: [program, ...args], signal, limitSecs = LIMIT_SECS }: ChildOptions,
): Promise<{ outcome: Outcome; wasKilled?: boolean }> {
  signal.throwIfAborted();
  // The alert goes on stdin, never in an argv. The pipe stays open, and its end tells the child that aicd is gone.
  const child = spawn(program, [...args, 'webhook', 'diagnose', '--json'], {
    cwd: '/',
    env: { ...process.env, AIC_DEBUG: undefined },
    // With no terminal, nothing in it can ask a question.
    detached: true,
    signal,
    timeout: limitSecs * 1000,
    killSignal: 'SIGKILL',
  });
  await once(child, 'spawn');
  child.stdin.on('error', () => undefined).write(`${JSON.stringify(order)}\n`);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);

  const said = firstText([stderr], LONG);
  if (child.exitCode === 0) return { outcome: { reason: said, ...(JSON.parse(stdout) as Outcome) } };
  if (child.killed) return { outcome: { action: 'failed', reason: `The diagnosis took over ${limitSecs} s.` } };
  const reason = said ?? `The diagnosis ended with ${child.signalCode ?? `exit code ${String(child.exitCode)}`}.`;
  return { outcome: { action: 'failed', reason }, wasKilled: child.signalCode !== null };
}
