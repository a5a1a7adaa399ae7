import { setImmediate as nextTurn } from 'node:timers/promises';
import { BEFORE_FIRST, isSignedBy, type AuditEntry, type Link } from './entry.ts';
import { HEAD_LOST, type Head } from './head.ts';
import type { LogLine } from './log-reader.ts';

const MAX_LISTED = 20;
const LINES_PER_TURN = 2000;

/** The place is null for what is wrong with the chain as a whole. */
export interface ChainRemark {
  file: string | null;
  line: number | null;
  reason: string;
}

export interface ChainCheck {
  entries: number;
  /** How many of them the key signed. */
  signed: number;
  /** The first few. */
  problems: ChainRemark[];
  /** Lines that a crash left incomplete, which are no sign of tampering. The first few. */
  torn: ChainRemark[];
}

/** Goes on past a problem, so that an old break does not hide a new one. */
export async function checkChain(lines: Iterable<LogLine>, key: Buffer, head: Head): Promise<ChainCheck> {
  const check: ChainCheck = { entries: 0, signed: 0, problems: [], torn: [] };
  let previous = BEFORE_FIRST;
  for (const { file, number, content } of lines) {
    // Lets a progress line move.
    if (number % LINES_PER_TURN === 0) await nextTurn();
    const remark = (list: ChainRemark[], reason: string | undefined): void => {
      if (reason !== undefined && list.length < MAX_LISTED) list.push({ file, line: number, reason });
    };
    if (content === 'torn') remark(check.torn, 'is incomplete, and was skipped');
    else if (content === 'foreign') remark(check.problems, 'is not an audit entry');
    else {
      const signed = isSignedBy(key, content);
      remark(check.problems, signed ? misplacement(content.entry, previous, head) : 'does not match its signature');
      check.entries++;
      if (signed) check.signed++;
      previous = content.entry;
    }
  }
  const reason = shortfall(previous, head);
  if (reason !== undefined) check.problems.push({ file: null, line: null, reason });
  return check;
}

function misplacement(entry: AuditEntry, previous: Link, head: Head): string | undefined {
  if (entry.seq > previous.seq + 1) return `follows a gap: ${missing(previous.seq + 1, entry.seq - 1)}`;
  if (entry.seq <= previous.seq) return `is out of order: entry ${entry.seq} follows entry ${previous.seq}`;
  if (entry.prev_hash !== previous.line_hash) return 'does not continue from the line before it';
  if (typeof head !== 'string' && entry.seq === head.seq && entry.line_hash !== head.line_hash) {
    return 'is not the entry that the head record names: the log was replaced';
  }
  if (entry.kind === HEAD_LOST)
    return 'was written after the head record had been lost: entries before it may be missing';
  return undefined;
}

/** What the head says about a chain that ends at `last`. */
function shortfall(last: Link, head: Head): string | undefined {
  if (head === 'none' || (head !== 'lost' && head.seq <= last.seq)) return undefined;
  const gap = head === 'lost' ? 'the head record is missing or damaged' : missing(last.seq + 1, head.seq);
  if (last === BEFORE_FIRST) return `The log was deleted or emptied: ${gap}`;
  return `The end of the log ${head === 'lost' ? 'cannot be confirmed' : 'was cut off'}: ${gap}`;
}

function missing(from: number, to: number): string {
  return from === to ? `entry ${from} is missing` : `entries ${from} to ${to} are missing`;
}
