import { fstatSync, statSync, type Stats } from 'node:fs';
import { isatty } from 'node:tty';
import { isSessionId } from '@aic/daemons/protocol/sockets';
import type { Environment } from '@aic/engine/config/paths';
import { processFacts } from './process-facts.ts';

/**
 * A key, safe in a file's name, that all commands of one terminal share; with no terminal, those of one script.
 * It comes from the kernel where it can, because every pane of a tmux inherits the same environment.
 */
export function terminalId(env: Environment): string {
  const self = processFacts('self');
  if (self?.terminal) return keyOfSession(self.session);
  const stream = self ? undefined : terminalStream();
  if (stream) return `tty-${stream.rdev}-${stream.ino}`;
  if (isSessionId(env.AIC_SESSION_ID)) return `session-${env.AIC_SESSION_ID}`;
  if (!self) return `parent-${process.ppid}`;
  // Started in a session of its own, as by `setsid aic`, it still belongs to whoever started it.
  return keyOfSession(self.session === process.pid ? (processFacts(self.parent)?.session ?? 0) : self.session);
}

/** Whether this process has a terminal, and it is not `device`: variables that name one are inherited far and wide. */
export function isOnAnotherTerminal(device: string): boolean {
  const own = processFacts('self')?.terminal ?? terminalStream()?.rdev;
  return Boolean(own) && own !== statSync(device, { throwIfNoEntry: false })?.rdev;
}

function keyOfSession(leader: number): string {
  return `leader-${leader}-${processFacts(leader)?.startedAt ?? 0}`;
}

function terminalStream(): Stats | undefined {
  const descriptor = [2, 1, 0].find(isatty);
  return descriptor === undefined ? undefined : fstatSync(descriptor);
}
