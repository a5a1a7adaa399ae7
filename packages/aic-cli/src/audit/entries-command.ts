import { once } from 'node:events';
import type { StoredEntry } from '@aic/engine/audit/entry';
import { searchLog } from '@aic/engine/audit/search-log';
import { parseTime } from '@aic/engine/config/durations';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { notice } from '../ui/notices.ts';
import { entryLine } from './entry-line.ts';

const WRITE_BYTES = 64 * 1024;

export const entryFlags = {
  limit: Flags.integer({ char: 'n', description: 'Only the newest N matches.', helpValue: 'N', min: 0 }),
  kind: Flags.string({
    description: 'Only entries of these kinds.',
    helpValue: 'A,B',
    multiple: true,
    multipleNonGreedy: true,
    delimiter: ',',
  }),
  since: Flags.string({ description: 'From this time: RFC 3339, HH:MM, or a duration ago.', helpValue: 'TIME' }),
  until: Flags.string({ description: 'Up to this time.', helpValue: 'TIME' }),
  grep: Flags.string({ description: 'Only entries that hold this text, in any case.', helpValue: 'TEXT' }),
  session: Flags.string({ description: 'Only entries made in this shell session.', helpValue: 'ID' }),
};

interface EntryFilter {
  limit?: number;
  kind?: string[];
  since?: string;
  until?: string;
  grep?: string;
  session?: string;
}

/** A command that lists audit entries. Its output is streamed, with `--json` too, since a log can outgrow memory. */
export abstract class EntriesCommand extends CoreCommand<AsyncIterable<StoredEntry>> {
  override async run(): Promise<void> {
    const entries = await this.execute();
    await (this.jsonEnabled() ? writeAll(asDocument(entries)) : this.render(entries));
  }

  protected search({ limit, kind, since, until, grep, session }: EntryFilter): AsyncIterable<StoredEntry> {
    const [from, to] = [since, until].map((time) => (time === undefined ? undefined : parseTime(time)));
    return searchLog(this.engine, { newest: limit, kinds: kind, since: from, until: to, text: grep, session });
  }

  protected async render(entries: AsyncIterable<StoredEntry>): Promise<void> {
    const format = (stored: StoredEntry): string => this.format(stored);
    async function* lines(): AsyncGenerator<string> {
      for await (const stored of entries) yield `${format(stored)}\n`;
    }
    if ((await writeAll(lines())) === 0) notice('No audit entries match.');
  }

  protected format(stored: StoredEntry): string {
    return entryLine(stored);
  }
}

async function* asDocument(entries: AsyncIterable<StoredEntry>): AsyncGenerator<string> {
  let separator = '\n';
  yield '{"schema_version":1,"entries":[';
  for await (const { text } of entries) {
    yield separator + text;
    separator = ',\n';
  }
  yield '\n]}\n';
}

/** Writes to stdout no faster than it is read, and returns the number of pieces. */
async function writeAll(pieces: AsyncIterable<string>): Promise<number> {
  let [pending, count] = ['', 0];
  for await (const piece of pieces) {
    count++;
    pending += piece;
    if (pending.length < WRITE_BYTES) continue;
    if (!process.stdout.write(pending)) await once(process.stdout, 'drain');
    pending = '';
  }
  process.stdout.write(pending);
  return count;
}
