import { utimes } from 'node:fs';
import type { Paths } from '@aic/engine/config/paths';
import { ask } from '../protocol/client.ts';
import type { SessionInfo } from '../protocol/messages.ts';
import { DAEMON_SOCKET, findSocket } from '../protocol/sockets.ts';

/** Out of the way of the prompt, and once for a burst of commands. */
const DELAY_MS = 50;
const FAREWELL_MS = 30;

/** Keeps aicd told of a session, if it runs. Nothing depends on its answers. */
export class Announcer {
  private pending: NodeJS.Timeout | undefined;

  constructor(
    private readonly paths: Paths,
    private readonly socket: string,
    private readonly info: () => SessionInfo,
  ) {}

  announce(): void {
    this.pending ??= setTimeout(() => {
      this.pending = undefined;
      // Clients that are not told which session to report on take the one whose socket is newest.
      utimes(this.socket, new Date(), new Date(), () => undefined);
      const daemon = findSocket(this.paths, DAEMON_SOCKET);
      if (daemon) void ask(daemon, 'RegisterSession', this.info());
    }, DELAY_MS);
  }

  async withdraw(): Promise<void> {
    clearTimeout(this.pending);
    const daemon = findSocket(this.paths, DAEMON_SOCKET);
    if (daemon) await ask(daemon, 'UnregisterSession', { id: this.info().id }, FAREWELL_MS);
  }
}
