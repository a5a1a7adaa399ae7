import type { Paths } from '@aic/engine/config/paths';
import type { SessionInfo } from '../protocol/messages.ts';
import { isAlive } from './processes.ts';
import { scanSessions } from './session-scan.ts';

const MAX_SESSIONS = 1000;
const MAX_TEXT_LENGTH = 4096;
/** How long a registration stands with no socket behind it. */
const GRACE_MS = 60_000;

/** What sessions have told aicd. Their sockets have the last word, so nothing needs to be saved across a restart. */
export class SessionRegistry {
  readonly #paths: Paths;
  readonly #sessions = new Map<string, { info: SessionInfo; heardAt: number }>();

  constructor(paths: Paths) {
    this.#paths = paths;
  }

  register(info: SessionInfo): void {
    if (this.#sessions.size >= MAX_SESSIONS && !this.#sessions.has(info.id)) {
      for (const [id, known] of this.#sessions) if (!isAlive(known.info.pid)) this.unregister(id);
      if (this.#sessions.size >= MAX_SESSIONS) throw new Error(`${MAX_SESSIONS} sessions are registered already`);
    }
    this.#sessions.set(info.id, { info: knownFields(info), heardAt: Date.now() });
  }

  unregister(id: string): void {
    this.#sessions.delete(id);
  }

  /** Does nothing for a session that is not registered. */
  update(id: string, changes: Partial<SessionInfo>): void {
    const known = this.#sessions.get(id)?.info;
    if (known) this.register({ ...known, ...changes, cwd: changes.cwd ?? known.cwd });
  }

  /** Oldest first. Sessions that have died are dropped, and those that never registered are found. */
  async list(): Promise<SessionInfo[]> {
    const scanned = await scanSessions(this.#paths);
    const states = new Map(scanned.map(({ id, state }) => [id, state]));
    for (const [id, { info, heardAt }] of this.#sessions) {
      const gone = states.has(id) ? states.get(id) === 'stale' : Date.now() - heardAt > GRACE_MS;
      if (gone || !isAlive(info.pid)) this.unregister(id);
    }
    for (const session of scanned) {
      if (session.state === 'live') this.register({ ...this.#sessions.get(session.id)?.info, ...session.info });
    }
    const sessions = [...this.#sessions.values()].map(({ info }) => info);
    return sessions.sort((one, other) => Date.parse(one.created_at) - Date.parse(other.created_at));
  }
}

/** Bounded, so that the list always fits in one message. */
function knownFields(info: SessionInfo): SessionInfo {
  const short = (text: string): string => text.slice(0, 64);
  const path = (text: string | null | undefined): string | null => text?.slice(0, MAX_TEXT_LENGTH) ?? null;
  return {
    id: info.id,
    pid: info.pid,
    state: short(info.state),
    created_at: short(info.created_at),
    last_command_at: info.last_command_at ? short(info.last_command_at) : null,
    attached_tty: path(info.attached_tty),
    shell: path(info.shell),
    cwd: path(info.cwd),
  };
}
