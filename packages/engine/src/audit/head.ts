import { existsSync, writeFileSync } from 'node:fs';
import { readIfPresent, writePrivateFile } from '../store/private-files.ts';
import type { AuditFiles } from './audit-files.ts';
import { hmac, type Link } from './entry.ts';

/** The kind of the entry that a writer adds when it finds the head gone, so that writing a new one hides nothing. */
export const HEAD_LOST = 'audit_head_lost';

/** `none` is a chain that has never had a head: a new one, or the Rust tool's. */
export type Head = Link | 'none' | 'lost';

/** Reads the files now. The result is judged later, by whichever key is being tried. */
export function readHead(files: AuditFiles): (key: Buffer) => Head {
  const text = readIfPresent(files.head)?.toString();
  const anchored = existsSync(files.anchor);
  return (key) => {
    if (text === undefined) return anchored ? 'lost' : 'none';
    const [seq = '', line_hash = ''] = text.split(' ');
    const link = { seq: Number(seq), line_hash };
    return text.trimEnd() === headText(key, link) ? link : 'lost';
  };
}

export function writeHead(files: AuditFiles, key: Buffer, link: Link, previous: Head): void {
  const text = `${headText(key, link)}\n`;
  // One sector overwritten in place needs no free space, and is whole after any crash.
  if (typeof previous !== 'string') writeFileSync(files.head, text, { flag: 'r+' });
  else writePrivateFile(files.head, text);
  if (!existsSync(files.anchor)) writePrivateFile(files.anchor, `${files.log}\n`);
}

function headText(key: Buffer, { seq, line_hash }: Link): string {
  return `${seq} ${line_hash} ${hmac(key, `head|${seq}|${line_hash}`)}`;
}
