import { hash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { CommandRecord } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';
import { readFresh, writeExpiring } from '../store/expiring-files.ts';
import { ensureRuntimeFolder, existingRuntimeFolders } from '../store/runtime-folder.ts';
import type { Explanation } from './explanation.ts';
import type { Failure } from './failure.ts';

const FOLDER = 'terminals';
const MAX_TRIED = 50;

export interface TriedFix {
  /** Which failure it was for: see `failureKey`. */
  failure: string;
  command: string;
  at: string;
  /** Undefined for one that the user's own shell ran, whose history has the outcome. */
  exitCode?: number;
}

/** What a terminal last asked about, so that `aic` and `aic fix` can follow an `aic run` or a pipe. */
export interface TerminalMemory {
  record?: CommandRecord;
  explanation?: Explanation;
  tried: TriedFix[];
}

/** The same for a command that fails again in the same way. */
export function failureKey({ record, digest }: Failure): string {
  return hash(
    'sha256',
    JSON.stringify([record.command, record.cwd, record.exit_code, digest.cause?.replace(/\d+/g, '')]),
  ).slice(0, 16);
}

/** With the real values back in place of aliases. Secrets are gone for good. */
export function recall({ paths, redactor }: Services, terminal: string): TerminalMemory {
  const stored = existingRuntimeFolders(paths)
    .map((folder) => readFresh(memoryFile(folder, terminal)))
    .find(Boolean);
  return { tried: [], ...(JSON.parse(redactor.restore(JSON.stringify(stored ?? {}))) as Partial<TerminalMemory>) };
}

/** What every terminal of this user last asked about. */
export function recallAll(services: Services): TerminalMemory[] {
  return existingRuntimeFolders(services.paths)
    .flatMap((folder) => (existsSync(join(folder, FOLDER)) ? readdirSync(join(folder, FOLDER)) : []))
    .filter((name) => name.endsWith('.json'))
    .map((name) => recall(services, basename(name, '.json')));
}

/** Keeps it redacted, for 24 hours. */
export function remember(services: Services, terminal: string, { record, explanation, tried }: TerminalMemory): void {
  const { redactor, paths, warn } = services;
  // With redaction off there is no safe form of the output to keep.
  const kept = redactor.enabled
    ? {
        record: record && redactRecord(services, record),
        ...redactor.redactJson({ explanation, tried: tried.slice(-MAX_TRIED) }),
      }
    : {};
  try {
    writeExpiring(memoryFile(ensureRuntimeFolder(paths), terminal), kept);
  } catch (error) {
    warn(`This explanation could not be kept for "aic fix": ${systemReason(error)}`);
  }
}

function redactRecord({ redactor }: Services, { output_lines: lines, ...facts }: CommandRecord): CommandRecord {
  return {
    ...redactor.redactJson(facts),
    output_lines: lines.length > 0 ? redactor.redact(lines.join('\n')).split('\n') : [],
  };
}

function memoryFile(runtimeFolder: string, terminal: string): string {
  return join(runtimeFolder, FOLDER, `${terminal}.json`);
}
