import { ask } from '@aic/daemons/protocol/client';
import { MAX_COMMANDS } from '@aic/daemons/protocol/messages';
import { listSessionSockets } from '@aic/daemons/protocol/sockets';
import { runsAic } from '@aic/daemons/session/record/own-command';
import type { Services } from '@aic/engine/registry/services';
import type { CommandRecord, TimelineEntry, TimelineSource } from '@aic/plugin-sdk';

/** The commands of this terminal and of every captured one, since a responder works in several. */
export function commandTimeline(services: Services): TimelineSource {
  return {
    id: 'shell',
    kinds: ['command'],
    async entries() {
      const sessions = listSessionSockets(services.paths).map(({ socket }) => commandsAt(socket));
      const records = (await Promise.all([services.recentCommands(), ...sessions])).flat();
      return [...new Map(records.map((record) => [record.id, record])).values()].flatMap(entryOf);
    },
  };
}

async function commandsAt(socket: string): Promise<CommandRecord[]> {
  const reply = await ask(socket, 'GetRecentCommands', { count: MAX_COMMANDS, output: false });
  return reply.status === 'ok' ? reply.answer.CommandRecords : [];
}

function entryOf({ command, exit_code, timestamp, duration_ms, capture_quality }: CommandRecord): TimelineEntry[] {
  // What is read off a tmux pane has no time.
  if (!command || capture_quality === 'Unknown') return [];
  // aic's own lines would repeat each note, a confidential one too.
  if (runsAic(command) && !/^aic run (?!.*\baic\b)/s.test(command)) return [];
  const at = new Date(Date.parse(timestamp) - (duration_ms ?? 0)).toISOString();
  return [{ at, kind: 'command', title: command, detail: exit_code === 0 ? undefined : `exit ${exit_code}` }];
}
