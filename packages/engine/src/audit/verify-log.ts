import { isAicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { systemReason } from '../config/system-error.ts';
import { auditFiles } from './audit-files.ts';
import { AuditKeys, KEY_REMEDY, type AuditKey } from './audit-keys.ts';
import { betweenAppends } from './between-appends.ts';
import { ChainState } from './chain-state.ts';
import { checkChain, type ChainRemark } from './check-chain.ts';
import { LogReader } from './log-reader.ts';
import { countWaiting } from './waiting-events.ts';

export interface Verification {
  status: 'intact' | 'broken' | 'no_key' | 'unreadable';
  /** One sentence. */
  summary: string;
  /** The next step, unless the log is intact. */
  hint: string | null;
  log: string;
  entries: number;
  key: AuditKey['source'] | null;
  problems: ChainRemark[];
  torn: ChainRemark[];
  /** Events in the runtime folder that have not joined the chain yet. */
  waiting: number;
}

type Verdict = Pick<Verification, 'status' | 'summary'> & Partial<Verification>;

/** Reads the whole chain in constant memory, and changes nothing. */
export async function verifyLog(context: Context): Promise<Verification> {
  const { log } = auditFiles(context.paths);
  const { status, summary, ...found } = await judge(context).catch((error: unknown) => failure(log, error));
  const waiting = countWaiting(context);
  return { status, summary, hint: null, log, entries: 0, key: null, problems: [], torn: [], waiting, ...found };
}

async function judge(context: Context): Promise<Verdict> {
  const files = auditFiles(context.paths);
  const [chain, reader] = await betweenAppends(files, () => [new ChainState(files), new LogReader(files)] as const);
  try {
    const keys = new AuditKeys(context);
    const key = await keys.find((bytes) => chain.fits(bytes));
    if (!key && !chain.isEmpty) throw keys.missing();
    // With no entries there is nothing for a key to sign.
    const bytes = key?.bytes ?? Buffer.alloc(0);
    const { signed, ...check } = await checkChain(reader.lines('forwards'), bytes, chain.head(bytes));
    const found = { ...check, key: key?.source ?? null };
    if (check.problems.length === 0) return { status: 'intact', summary: intactSummary(check.entries), ...found };
    if (signed === 0 && !chain.fits(bytes)) {
      const summary = 'The audit log is broken: no entry matches the key, so the log or the key was changed.';
      return { status: 'broken', summary, hint: KEY_REMEDY, ...found };
    }
    const hint = 'Find out who changed it. `aic audit reset` sets it aside, whole, and starts a new chain.';
    return { status: 'broken', summary: 'The audit log is broken.', hint, ...found };
  } finally {
    reader.close();
  }
}

function intactSummary(entries: number): string {
  if (entries === 0) return 'The audit log is intact: nothing has been recorded yet.';
  return `The audit log is intact: ${entries} ${entries === 1 ? 'entry' : 'entries'}.`;
}

function failure(log: string, error: unknown): Verdict {
  if (isAicError(error)) return { status: 'no_key', summary: error.message, hint: error.hint };
  const { path = log } = error as NodeJS.ErrnoException;
  const summary = `${path} cannot be read: ${systemReason(error)}.`;
  return { status: 'unreadable', summary, hint: 'Check that it is a file, and its owner and mode.' };
}

export function describeRemark({ file, line, reason }: ChainRemark): string {
  return file === null ? `${reason}.` : `${file}, line ${String(line)} ${reason}.`;
}
