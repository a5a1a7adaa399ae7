import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AicError, type Host } from '@aic/plugin-sdk';
import { asSnapshot, timeOf, type Snapshot } from './record.ts';

const NEWLINE = 0x0a;

export interface Line {
  /** As it stands in the file, so that a rewrite changes nothing in it. */
  text: string;
  /** Undefined for a line that is torn or damaged. */
  snapshot: Snapshot | undefined;
}

export function storeFolder(host: Host): string {
  return join(host.store.folders.data, 'snapshots');
}

export function storeFile(host: Host): string {
  return join(storeFolder(host), 'snapshots.jsonl');
}

/** From the file's end, parsing only as far as the caller goes. It needs no lock: the file only grows, or is replaced whole. */
export function* linesFromEnd(host: Host): Generator<Line> {
  const content = readStore(host);
  const decoder = new TextDecoder();
  for (let end = content.length; end > 0;) {
    const start = content.lastIndexOf(NEWLINE, end - 1) + 1;
    const text = decoder.decode(content.subarray(start, end));
    if (text.trim() !== '') yield { text, snapshot: parse(text) };
    end = start - 1;
  }
}

/** Oldest first. With `since`: those from then on, after the last one before it. */
export function readSnapshots(host: Host, since?: Date): Snapshot[] {
  const snapshots: Snapshot[] = [];
  let damaged = 0;
  for (const { snapshot } of linesFromEnd(host)) {
    if (snapshot) snapshots.push(snapshot);
    else damaged++;
    if (snapshot && since && timeOf(snapshot) < since.getTime()) break;
  }
  if (damaged > 0) {
    const lines = damaged === 1 ? '1 line is incomplete, and was' : `${damaged} lines are incomplete, and were`;
    host.log.warn(`${storeFile(host)}: ${lines} skipped.`);
  }
  return snapshots.reverse().sort((a, b) => timeOf(a) - timeOf(b));
}

function readStore(host: Host): Buffer {
  try {
    return readFileSync(storeFile(host));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return Buffer.alloc(0);
    throw new AicError('snapshot.unreadable', `${storeFile(host)} cannot be read: ${message}.`, {
      hint: 'Make it a file that you own, or move it aside.',
      cause: error,
    });
  }
}

function parse(text: string): Snapshot | undefined {
  try {
    return asSnapshot(JSON.parse(text));
  } catch {
    return undefined;
  }
}
