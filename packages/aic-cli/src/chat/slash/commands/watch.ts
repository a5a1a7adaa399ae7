import { setTimeout as sleep } from 'node:timers/promises';
import { parseDuration } from '@aic/engine/config/durations';
import type { ProbeResult } from '@aic/engine/diagnostics/collect/probe-result';
import { evidenceMarkdown } from '@aic/engine/diagnostics/report/evidence';
import { notice } from '../../../ui/notices.ts';
import { misuse, parseArguments, parseCount } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';
import { keepEvidence, runProbes } from '../evidence.ts';
import { changedLines } from '../changed-lines.ts';
import { probeIds, probeNamed } from '../probe-names.ts';

const COMPACT_SET = ['cpu', 'memory', 'disk'];
const DEFAULT_RUNS = 3;
const MAX_RUNS = 20;
const MAX_INTERVAL_MS = 600_000;

export const watchCommand: ChatCommand = {
  name: 'watch',
  usage: '[probe] [--count N] [--every Ns] | arm | off',
  summary: 'Repeat a probe and show changes, or switch alerts',
  complete: async (words, session) =>
    words.length === 0 ? ['arm', 'off', ...(await probeIds(session))] : ['--count', '--every'],
  async run(typed, session, signal) {
    if (/^(?:arm|on|off|mute)$/i.test(typed)) {
      session.alertsArmed = /^(?:arm|on)$/i.test(typed);
      return [session.alertsArmed ? 'Alerts are armed.' : 'Alerts are off. /watch arm brings them back.'];
    }
    const { text, flags } = parseArguments(watchCommand, typed);
    const ids = text === '' ? COMPACT_SET : text.split(' ').map(probeNamed);
    const asked = parseCount(watchCommand, flags.get('count')) ?? DEFAULT_RUNS;
    const intervalMs = parseDuration(flags.get('every') ?? '1s');
    if (intervalMs > MAX_INTERVAL_MS) throw misuse(watchCommand, '--every takes 10m at most.');
    if (asked > MAX_RUNS) session.transcript.note(`It runs ${MAX_RUNS} times at most.`);

    const runs = Math.min(asked, MAX_RUNS);
    const ticks: string[] = [];
    let before: ProbeResult[] | undefined;
    for (let run = 1; run <= runs; run++) {
      if (before) await sleep(intervalMs, undefined, { signal });
      const now = await runProbes(session, ids, signal);
      const body = before ? changedLines(before, now).join('\n') : evidenceMarkdown(now).trimEnd();
      const tick = `[${run}/${runs}] ${new Date().toTimeString().slice(0, 8)}${body ? `\n${body}` : ' no change'}`;
      notice(tick);
      ticks.push(tick);
      before = now;
    }
    await keepEvidence(session, '/watch', typed, ticks.join('\n'));
    return [];
  },
};
