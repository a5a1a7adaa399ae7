import { AicError, type SlashContext } from '@aic/plugin-sdk';
import { addEvidence, noteOf } from '../incident/add-evidence.ts';
import { findSimilar } from '../incident/find-similar.ts';
import { startIncident } from '../incident/start-incident.ts';
import { makeReport } from '../report/make-report.ts';
import { findIncident, listIncidents } from '../store/catalog.ts';
import type { NewEvidence } from '../store/records.ts';
import { describeAdded, describeList, describeSimilar, describeTimeline } from '../terminal/describe.ts';
import { readTimeline } from '../timeline/read-timeline.ts';
import { required } from '../words.ts';
import { currentIncident, useIncident } from './current-incident.ts';

const LISTED = 10;
const USAGE =
  '/rca start TITLE [--confidential], use ID, add last [N], add note TEXT, timeline, report [--write] [--html], similar or status';

export async function runSlash(args: string, context: SlashContext): Promise<string> {
  const [verb, rest] = firstWord(args);
  return context.host.forTerminal((await perform(verb, rest, context)).join('\n'));
}

async function perform(verb: string, rest: string, context: SlashContext): Promise<string[]> {
  const { host, chat } = context;
  switch (verb) {
    case '':
    case 'status':
      return describeList(listIncidents(host), LISTED);
    case 'start': {
      const { flags, words } = splitFlags(rest, ['--confidential']);
      const title = required(unquoted(words), 'title', '/rca start API is slow');
      const meta = await startIncident(host, {
        title,
        confidential: flags.has('--confidential'),
        source: '/rca start',
      });
      useIncident(chat, meta);
      return [`Opened ${meta.id}. Keep evidence in it with /rca add last, or /rca add note TEXT.`];
    }
    case 'use': {
      const meta = findIncident(host, required(rest, "incident's id", '/rca use 20260301'));
      useIncident(chat, meta);
      return [`This chat now adds to ${meta.id}: ${meta.title}`];
    }
    case 'add':
      return add(rest, context);
    case 'timeline':
      return describeTimeline(await readTimeline(host, currentIncident(host, chat, rest || undefined)));
    case 'similar': {
      const meta = currentIncident(host, chat, rest || undefined);
      return describeSimilar(meta.id, findSimilar(host, meta).slice(0, LISTED));
    }
    case 'report':
      return report(rest, context);
    default:
      throw usageError(`There is no /rca ${verb}.`);
  }
}

async function add(args: string, { host, chat }: SlashContext): Promise<string[]> {
  const [what, rest] = firstWord(args);
  if (what !== 'note' && what !== 'last') throw usageError('/rca add takes "last" or "note".');
  const meta = currentIncident(host, chat);
  const pieces = what === 'note' ? [noteOf(unquoted(rest), '/rca add note')] : lastCalls(rest || '1', chat);
  const lines: string[] = [];
  for (const piece of pieces) lines.push(...describeAdded(meta.id, await addEvidence(host, meta, piece)));
  return lines;
}

function lastCalls(count: string, chat: SlashContext['chat']): NewEvidence[] {
  if (!/^[1-9]\d*$/.test(count)) throw usageError(`"${count}" is not a number of tool calls.`);
  const records = chat.toolRecords().slice(-Number(count));
  if (records.length === 0) throw usageError('This chat has made no tool call yet.');
  return records.map(({ tool, summary, status, output, corr, at }) => ({
    kind: 'observability',
    title: summary === '' ? tool : `${tool}: ${summary}`,
    source: `chat tool call ${corr} at ${at} (${status})`,
    body: output,
    tags: ['tool'],
  }));
}

async function report(args: string, { host, chat }: SlashContext): Promise<string[]> {
  const { flags, words } = splitFlags(args, ['--write', '--html']);
  const meta = currentIncident(host, chat, words || undefined);
  const { markdown, files } = await makeReport(host, meta, { write: flags.has('--write'), html: flags.has('--html') });
  return files.length > 0 ? files.map((file) => `Saved as ${file}`) : [markdown];
}

function firstWord(text: string): [string, string] {
  const word = /^\S*/.exec(text.trim())?.[0] ?? '';
  return [word, text.trim().slice(word.length).trim()];
}

function splitFlags(text: string, known: readonly string[]): { flags: Set<string>; words: string } {
  const all = text.split(/\s+/);
  const flags = new Set(all.filter((word) => /^--\w/.test(word)));
  // A mistyped --confidential must not become part of a clear title.
  for (const flag of flags) if (!known.includes(flag)) throw usageError(`${flag} is not a flag here.`);
  return { flags, words: all.filter((word) => !flags.has(word)).join(' ') };
}

function unquoted(text: string): string {
  return /^"([^"]*)"$/.exec(text)?.[1] ?? text;
}

function usageError(message: string): AicError {
  return new AicError('usage', message, { hint: `Use ${USAGE}.`, exitCode: 2 });
}
