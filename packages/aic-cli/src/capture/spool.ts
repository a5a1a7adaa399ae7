import { readdirSync, rmSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_COMMANDS } from '@aic/daemons/protocol/messages';
import { parseMark } from '@aic/daemons/session/record/marks';
import { reportedCommand } from '@aic/daemons/session/record/own-command';
import { errorCode, systemReason } from '@aic/engine/config/system-error';
import type { Services } from '@aic/engine/registry/services';
import { readDisposableJson, readIfPresent, writePrivateFile } from '@aic/engine/store/private-files';
import type { CommandRecord } from '@aic/plugin-sdk';
import type { HookedShell } from './hooked-shell.ts';
import { stableId } from './stable-id.ts';

/**
 * The commands of a shell in hook mode; undefined if it has no spool. The spool holds raw command lines, so it is
 * emptied, and what it held is kept beside it without its secrets.
 */
export function readSpool(services: Services, { files }: HookedShell): CommandRecord[] | undefined {
  // In this order, an aic that empties the spool meanwhile has already saved what we miss.
  const spool = readIfPresent(`${files}.spool`)?.toString();
  if (spool === undefined) return undefined;
  const saved = readDisposableJson(`${files}.kept`);
  const kept = Array.isArray(saved) ? (saved as CommandRecord[]) : [];
  if (spool === '') return kept;

  const fresh = spool
    .split('\n')
    .slice(-MAX_COMMANDS - 1, -1)
    .flatMap((line, index) => recordOf(services, line, index) ?? [])
    .filter(({ id }) => !kept.some((record) => record.id === id));
  const records = [...kept, ...fresh].slice(-MAX_COMMANDS);
  try {
    writePrivateFile(`${files}.kept`, JSON.stringify(records), { durable: false });
    truncateSync(`${files}.spool`);
    removeFilesOfDeadShells(dirname(files));
  } catch (error) {
    services.debug(`The hook spool could not be emptied: ${systemReason(error)}`);
  }
  return records;
}

function recordOf({ redactor }: Services, line: string, index: number): CommandRecord | undefined {
  const mark = parseMark(line);
  const command = reportedCommand(mark);
  if (command === undefined || mark.exitCode === undefined) return undefined;
  return {
    id: stableId(index, line),
    command: redactor.hideSecrets(command),
    exit_code: mark.exitCode,
    output_lines: [],
    // The clock that fish has can be a second ahead.
    timestamp: new Date(Math.min(mark.endedAt ?? Infinity, Date.now())).toISOString(),
    capture_mode: 'Hook',
    capture_quality: 'MetadataOnly',
    cwd: mark.startFolder ?? null,
    duration_ms: mark.durationMs ?? null,
  };
}

/** A shell removes its own at exit, unless it is killed. */
function removeFilesOfDeadShells(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = /^shell-(\d+)\.\w+$/.exec(name)?.[1];
    if (pid !== undefined && !isAlive(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}
