import type { LogFacts, LogPattern, Probe, ProbeContext } from '@aic/plugin-sdk';
import { systemReason } from '../../../config/system-error.ts';
import { foldPatterns } from '../../../digest/patterns.ts';
import { clip } from '../../../digest/text/clip.ts';
import { attempt } from '../../procfs/read.ts';
import { groupsOf, top } from '../../tally.ts';
import { JOURNALCTL, journalAccess, sinceFlag } from './journal.ts';
import { readLogFiles, type LoggedError } from './log-files.ts';
import { readsAsError } from './recent-errors.ts';

export const KEPT_PATTERNS = 20;

export const logsProbe: Probe<LogFacts> = {
  id: 'logs',
  summary: 'recent errors in the journal and /var/log',
  topics: ['logs', 'service'],
  sources: [{ programs: ['journalctl'], collect }],
  describe: ({ patterns }) =>
    patterns.slice(0, 10).map(({ source, count, example }) => `${count}× ${source}: ${example}`),
};

async function collect(context: ProbeContext): Promise<LogFacts> {
  const access = journalAccess(context.root);
  if (access === 'closed') context.missed('the journal is closed to this user');
  const [journal, files] = await Promise.all([
    access === 'readable' ? readJournal(context) : undefined,
    readLogFiles(context, { skipSyslog: access === 'readable' }),
  ]);
  if (!journal && !files)
    context.giveUp(access === 'absent' ? 'unavailable' : 'denied', 'neither a journal nor /var/log can be read');
  const patterns = groupsOf([...(journal ?? []), ...(files ?? [])], ({ source }) => source).flatMap((group) =>
    foldPatterns(group.map(({ text }) => clip(text, 300)).reverse()).map((pattern): LogPattern => ({
      source: group[0].source,
      ...pattern,
    })),
  );
  return { patterns: top(patterns, ({ count }) => count, KEPT_PATTERNS) };
}

async function readJournal(context: ProbeContext): Promise<LoggedError[] | undefined> {
  const options = ['--output=json', '--output-fields=MESSAGE,UNIT,_SYSTEMD_UNIT,SYSLOG_IDENTIFIER', '--lines=2000'];
  const read = async (priority: string): Promise<LoggedError[]> =>
    parseJournal(
      await context.run([...JOURNALCTL, ...options, `--priority=${priority}`, sinceFlag(context.sinceSecs)]),
    );
  try {
    // Whatever a service prints is filed as info, so there only its words show an error.
    const [errors, others] = await Promise.all([read('err'), read('warning..info')]);
    return [...errors, ...others.filter(({ text }) => readsAsError(text))];
  } catch (error) {
    context.missed(`the journal: ${systemReason(error)}`);
    return undefined;
  }
}

export function parseJournal(text: string): LoggedError[] {
  return text.split('\n').flatMap((line) => {
    const entry = attempt(() => JSON.parse(line) as Record<string, unknown> | null) ?? {};
    // A field that is not text comes as a list of bytes. The kernel's lines have a probe of their own.
    if (typeof entry.MESSAGE !== 'string' || entry.SYSLOG_IDENTIFIER === 'kernel') return [];
    const names = [entry.UNIT, entry._SYSTEMD_UNIT].filter(
      (unit) => typeof unit === 'string' && unit.endsWith('.service'),
    );
    const source = [...names, entry.SYSLOG_IDENTIFIER].find((name) => typeof name === 'string') ?? 'journal';
    return { source, text: entry.MESSAGE.split('\n', 1)[0] ?? '' };
  });
}
