import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { processFacts } from '../capture/process-facts.ts';

/** Waits for a command of the user's, passing signals on to it. Returns its exit code as a shell would give it. */
export async function awaitChild(child: ChildProcess): Promise<number> {
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  // A terminal has sent these to the child already, and many programs take a second Ctrl-C as "stop at once".
  const hasTerminal = Boolean(processFacts('self')?.terminal ?? process.stderr.isTTY);
  const fromKeyboard = hasTerminal ? (): void => undefined : forward;
  const handlers = Object.entries({ SIGTERM: forward, SIGHUP: forward, SIGINT: fromKeyboard, SIGQUIT: fromKeyboard });
  for (const [signal, handler] of handlers) process.on(signal, handler);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } finally {
    for (const [signal, handler] of handlers) process.off(signal, handler);
  }
}
