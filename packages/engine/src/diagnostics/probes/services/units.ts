import type { Probe, ProbeContext, Unit, UnitFacts } from '@aic/plugin-sdk';
import { systemReason } from '../../../config/system-error.ts';
import { clip } from '../../../digest/text/clip.ts';
import { monotonicSecs } from '../../procfs/kernel-log.ts';
import { top } from '../../tally.ts';
import { count, duration } from '@aic/plugin-sdk/terminal/amounts';
import { JOURNALCTL, journalAccess } from '../logs/journal.ts';

const PROPERTIES =
  'Id,ActiveState,SubState,Result,NRestarts,MainPID,ExecMainCode,ExecMainStatus,StateChangeTimestampMonotonic';
const MAX_LOGS_READ = 4;
const LAST_LINES = 4;
/** `si_code` for a process that exited, was killed, or dumped core. */
const ENDINGS: Partial<Record<string, 'code' | 'signal'>> = { 1: 'code', 2: 'signal', 3: 'signal' };

export const NEEDS_SYSTEMD = { anyOf: ['/run/systemd/system'], otherwise: 'systemd is not running' };

export const unitsProbe: Probe<UnitFacts> = {
  id: 'units',
  summary: 'systemd units',
  topics: ['service'],
  sources: [{ platform: 'linux', requires: NEEDS_SYSTEMD, programs: ['systemctl', 'journalctl'], collect }],
  describe: ({ units }) => [
    `${count(units.filter(({ state }) => state === 'active').length, 'unit')} running`,
    ...units
      .filter(isTroubled)
      .flatMap(({ name, state, sub_state, result, restarts, changed_secs_ago, last_lines }) => [
        `${name}: ${state} (${sub_state}) for ${duration(changed_secs_ago)}, result ${result}, ${count(restarts, 'restart')}`,
        ...last_lines.map((line) => `  ${line}`),
      ]),
  ],
};

async function collect(context: ProbeContext): Promise<UnitFacts> {
  const show = ['systemctl', 'show', '--state=running,activating,failed', `--property=${PROPERTIES}`, '*'];
  const units = parseUnits(await context.run(show), monotonicSecs());
  const troubled = top(units.filter(isTroubled), (unit) => -unit.changed_secs_ago, MAX_LOGS_READ);
  if (troubled.length > 0 && journalAccess(context.root) !== 'readable') {
    context.missed('their logs could not be read');
    return { units };
  }
  const readLog = async (unit: Unit): Promise<void> => {
    const stdout = await context.run([...JOURNALCTL, '--output=short-unix', '--lines=40', `--unit=${unit.name}`]);
    unit.last_lines = lastWords(stdout);
  };
  await Promise.all(troubled.map(readLog)).catch((error: unknown) => {
    context.missed(`their logs could not be read: ${systemReason(error)}`);
  });
  return { units };
}

export function parseUnits(text: string, nowSecs: number): Unit[] {
  return text.split('\n\n').flatMap((block) => {
    const value = (name: string): string => new RegExp(`^${name}=(.*)$`, 'm').exec(block)?.[1] ?? '';
    if (value('Id') === '') return [];
    const by = ENDINGS[value('ExecMainCode')];
    return {
      name: value('Id'),
      state: value('ActiveState'),
      sub_state: value('SubState'),
      result: value('Result'),
      exit: by && { by, number: Number(value('ExecMainStatus')) },
      restarts: Number(value('NRestarts')),
      changed_secs_ago: Math.max(0, Math.round(nowSecs - Number(value('StateChangeTimestampMonotonic')) / 1e6)),
      pid: Number(value('MainPID')) || undefined,
      last_lines: [],
    };
  });
}

function isTroubled({ state, sub_state, restarts }: Unit): boolean {
  return state === 'failed' || sub_state.startsWith('auto-restart') || restarts > 1;
}

/** What the service itself said last, each line once. systemd's account of it is used only if it said nothing. */
export function lastWords(journal: string): string[] {
  const lines = [...journal.matchAll(/^[\d.]+ \S+ ([^:\n]+): (.*)$/gm)];
  const own = lines.filter(([, speaker]) => !speaker?.startsWith('systemd['));
  const texts = (own.length > 0 ? own : lines).map(([, , text = '']) => clip(text, 300));
  return [...new Set(texts.reverse())].slice(0, LAST_LINES).reverse();
}
