import { AicError, type Host } from '@aic/plugin-sdk';
import { evidenceBytes, tally } from './evidence-file.ts';
import { fileOf, folderOf } from './layout.ts';
import { requireMeta, writeMeta } from './meta-file.ts';
import { protect, reveal } from './protection.ts';
import type { Evidence, Meta, NewEvidence } from './records.ts';

/** An incident while its lock is held. */
export class Change {
  readonly now = new Date().toISOString();
  readonly #host: Host;
  #stored: Meta;

  constructor(host: Host, stored: Meta) {
    this.#host = host;
    this.#stored = stored;
  }

  get meta(): Meta {
    return reveal(this.#host, this.#stored, this.#stored);
  }

  /** Returns once the evidence is on disk. It is then safe even if `save` never follows. */
  async append({ tags = [], ...fields }: NewEvidence): Promise<Evidence> {
    const { id } = this.#stored;
    const { count, last } = tally(this.#host, this.#stored);
    const line = await protect(this.#host, this.#stored, { id: `E${last + 1}`, at: this.now, ...fields, tags });
    await this.#host.store.appendJsonLines(fileOf(this.#host, id, 'evidence.jsonl'), [line], { verbatim: true });
    const evidence_mark = { last: last + 1, bytes: evidenceBytes(this.#host, id) };
    this.#stored = { ...this.#stored, evidence_count: count + 1, evidence_mark };
    return reveal(this.#host, this.#stored, line);
  }

  /** Writes `meta.json`. */
  async save(fields: Partial<Omit<Meta, 'title' | 'symptom' | 'host' | 'cwd'>> = {}): Promise<Meta> {
    this.#stored = { ...this.#stored, updated_at: this.now, ...fields };
    await writeMeta(this.#host, this.#stored);
    return this.meta;
  }

  /** As `save`, when what matters is already on disk. Reporting a failure would have it entered twice. */
  async touch(updated_at = this.now): Promise<void> {
    await this.save({ updated_at }).catch((error: unknown) =>
      this.#host.log.warn(`That is saved, but meta.json could not be brought up to date: ${(error as Error).message}`),
    );
  }
}

export async function changeIncident<T>(host: Host, id: string, work: (change: Change) => Promise<T>): Promise<T> {
  try {
    // Taking the lock would make the folder of a purged incident again.
    requireMeta(host, id);
    return await host.store.withLock(fileOf(host, id, '.lock'), () => work(new Change(host, requireMeta(host, id))));
  } catch (error) {
    throw notSaved(error, folderOf(host, id));
  }
}

export function notSaved(error: unknown, folder: string): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error;
  return new AicError('rca.not-saved', `That could not be saved in ${folder}: ${error.message}.`, {
    hint: 'Free some space on that disk, or make it writable, and try again. What was saved before is intact.',
    cause: error,
  });
}
