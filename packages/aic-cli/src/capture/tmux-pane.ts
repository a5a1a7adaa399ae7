import { spawnSync } from 'node:child_process';
import { guessedFields } from '@aic/daemons/session/record/digest-record';
import type { Context } from '@aic/engine/config/context';
import { digestText } from '@aic/engine/digest/digester';
import type { CommandRecord } from '@aic/plugin-sdk';
import { paneCommands } from './pane-commands.ts';
import { stableId } from './stable-id.ts';
import { isOnAnotherTerminal } from './terminal-id.ts';

const MAX_RECORDS = 20;

/** The commands that can be read off this tmux pane and its scrollback. */
export function readPane({ env, cwd }: Context, pane: string): CommandRecord[] {
  const { status, stdout } = spawnSync(
    'tmux',
    ['display-message', '-p', '-t', pane, '#{pane_tty}', ';', 'capture-pane', '-p', '-J', '-S', '-50000', '-t', pane],
    { env, encoding: 'utf8', timeout: 2000, maxBuffer: 64 * 1024 * 1024 },
  );
  if (status !== 0) return [];
  const [device = '', ...lines] = stdout.trimEnd().split('\n');
  if (isOnAnotherTerminal(device)) return [];

  const timestamp = new Date().toISOString();
  return paneCommands(lines.map((line) => line.trimEnd()))
    .slice(-MAX_RECORDS)
    .map(({ command, output }) => ({
      id: stableId(pane, command, output.join('\n')),
      command,
      ...guessedFields(digestText(output.join('\n'))),
      timestamp,
      capture_mode: 'Pty',
      cwd,
      duration_ms: null,
    }));
}
