import { closeSync, fdatasyncSync, fstatSync, ftruncateSync, openSync, renameSync, statSync } from 'node:fs';
import type { Context } from '../config/context.ts';
import { systemReason } from '../config/system-error.ts';
import { withFileLock } from '../store/file-lock.ts';
import { appendLines } from '../store/json-lines.ts';
import { auditFiles, nextRotatedLog, type AuditFiles } from './audit-files.ts';
import { AuditKeys } from './audit-keys.ts';
import { ChainState } from './chain-state.ts';
import { signEvent, type AuditEvent, type Link } from './entry.ts';
import { HEAD_LOST, writeHead } from './head.ts';
import { drainWaiting } from './waiting-events.ts';

const ROTATE_BYTES = 64 * 1024 * 1024;

/**
 * Appends to the chain, reading only its ends. The lines reach the disk before the head names them, so a crash can
 * leave the log ahead of the head, and only tampering can leave it behind.
 */
export class ChainWriter {
  readonly #context: Context;
  readonly #files: AuditFiles;
  readonly #keys: AuditKeys;
  readonly #rotateBytes: number;

  constructor(context: Context, rotateBytes = ROTATE_BYTES) {
    this.#context = context;
    this.#files = auditFiles(context.paths);
    this.#keys = new AuditKeys(context);
    this.#rotateBytes = rotateBytes;
  }

  /** Appends whatever is waiting in the runtime folder, and then `events`. */
  async append(events: readonly AuditEvent[]): Promise<void> {
    await withFileLock(this.#files.lock, async () => {
      const key = await this.#key();
      await drainWaiting(this.#context, (waiting) => this.#extend(key, waiting));
      this.#extend(key, events);
    });
  }

  async #key(): Promise<Buffer> {
    const chain = new ChainState(this.#files);
    const key = await this.#keys.find((bytes) => chain.fits(bytes));
    if (key && chain.fits(key.bytes)) return key.bytes;
    // Lines signed with a second key would make the whole chain unverifiable with either.
    if (!chain.isEmpty) throw this.#keys.missing();
    return (await this.#keys.create()).bytes;
  }

  #extend(key: Buffer, events: readonly AuditEvent[]): void {
    if (events.length === 0) return;
    const chain = new ChainState(this.#files);
    const head = chain.head(key);
    const lost = head === 'lost' ? [{ ts: new Date().toISOString(), kind: HEAD_LOST, data: {} }] : [];
    let tip: Link = chain.tip(key);
    const lines = [...lost, ...events].map((event) => {
      const { entry, text } = signEvent(key, tip, event);
      tip = entry;
      return text;
    });

    this.#rotateIfFull();
    appendWholeOrNotAtAll(this.#files.log, lines);
    try {
      writeHead(this.#files, key, tip, head);
    } catch (error) {
      // The lines are kept, and the next append catches up.
      this.#context.debug(`audit: the head was not updated: ${systemReason(error)}`);
    }
  }

  #rotateIfFull(): void {
    const size = statSync(this.#files.log, { throwIfNoEntry: false })?.size ?? 0;
    if (size >= this.#rotateBytes) renameSync(this.#files.log, nextRotatedLog(this.#files));
  }
}

/** What a full disk took only in part is taken back, since the caller will offer all of it again. */
function appendWholeOrNotAtAll(file: string, lines: readonly string[]): void {
  const descriptor = openSync(file, 'a+', 0o600);
  const { size } = fstatSync(descriptor);
  try {
    appendLines(descriptor, lines);
    fdatasyncSync(descriptor);
  } catch (error) {
    if (fstatSync(descriptor).size > size) ftruncateSync(descriptor, size);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
