import type { Facts, FindingRule, RuleFinding, Unit } from '@aic/plugin-sdk';
import { count, duration } from '@aic/plugin-sdk/terminal/amounts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { blameThing } from '../culprits.ts';
import { errorLinks } from '../error-links.ts';
import { aUnit } from '../example-facts.ts';

/** systemd never forgets a restart, so a unit counts as looping only if the last one was this recent. */
const LOOPING_SECS = 120;
/** What the codes that systemd gives before a program even starts mean. */
const SETUP_FAILURES: Partial<Record<number, string>> = {
  200: 'its working directory is missing',
  203: 'its program could not be executed',
  216: 'its group does not exist',
  217: 'its user does not exist',
};

const crashed = {
  result: 'exit-code',
  exit: { by: 'code', number: 1 },
  last_lines: ['cannot open app.conf'],
} satisfies Partial<Unit>;

export const unitFailed: FindingRule<Facts<'units'>> = {
  id: 'unit.failed',
  needs: ['units'],
  explains: ['logs.errors', 'kernel.errors'],
  judge: ({ units }, { sinceSecs }) =>
    units.units
      .filter(({ state }) => state === 'failed')
      .map((unit) => {
        const { name, restarts, changed_secs_ago } = unit;
        const gaveUp = restarts > 1 ? `, after ${count(restarts, 'restart')}` : '';
        return {
          // One that failed long ago is still down, but it is not what has just gone wrong.
          severity: changed_secs_ago <= sinceSecs ? 'crit' : 'warn',
          ...describeUnit(
            unit,
            unit.state_only ? `${name} has failed` : `${name} failed ${duration(changed_secs_ago)} ago${gaveUp}`,
          ),
        };
      }),
  examples: {
    fires: [
      {
        name: 'it exited',
        says: 'api.service failed 40 s ago: it exited with code 1, saying "cannot open app.conf"',
        facts: { units: aUnit({ ...crashed, state: 'failed', changed_secs_ago: 40 }) },
      },
      {
        name: 'its program is missing',
        says: 'its program could not be executed',
        facts: { units: aUnit({ state: 'failed', result: 'exit-code', exit: { by: 'code', number: 203 } }) },
      },
    ],
    quiet: [{ name: 'running', facts: { units: aUnit() } }],
  },
};

export const unitRestartLoop: FindingRule<Facts<'units'>> = {
  id: 'unit.restart-loop',
  needs: ['units'],
  threshold: 3,
  explains: ['logs.errors', 'kernel.errors'],
  judge: ({ units }, { threshold, sinceSecs }) =>
    units.units
      .filter(({ name, state, sub_state, result, restarts, changed_secs_ago }) => {
        if (state === 'failed' || name.includes('getty')) return false;
        // A job that ends well and is started again is on a schedule of sorts.
        if (sub_state.startsWith('auto-restart')) return result !== 'success' && restarts >= Math.min(1, threshold);
        return restarts >= threshold && changed_secs_ago <= Math.min(LOOPING_SECS, sinceSecs);
      })
      .map((unit) => ({
        severity: 'crit',
        confidence: unit.result === 'success' ? 'medium' : 'high',
        ...describeUnit(unit, `${unit.name} is in a restart loop (${count(unit.restarts, 'restart')})`),
      })),
  examples: {
    fires: [
      {
        name: 'between tries',
        says: 'api.service is in a restart loop (14 restarts): it exited with code 1',
        facts: { units: aUnit({ ...crashed, state: 'activating', sub_state: 'auto-restart', restarts: 14 }) },
      },
      { name: 'up for a moment', says: 'restart loop', facts: { units: aUnit({ restarts: 14, changed_secs_ago: 2 }) } },
    ],
    quiet: [
      { name: 'it has settled', facts: { units: aUnit({ restarts: 14 }) } },
      {
        name: 'a login prompt',
        facts: { units: aUnit({ name: 'getty@tty1.service', restarts: 9, changed_secs_ago: 5 }) },
      },
      {
        name: 'a polling job',
        facts: { units: aUnit({ state: 'activating', sub_state: 'auto-restart', restarts: 900 }) },
      },
    ],
  },
};

function describeUnit(unit: Unit, opening: string): Omit<RuleFinding, 'severity'> {
  const { name, result, last_lines } = unit;
  const ending = endingOf(unit);
  const last = last_lines.findLast((line) => /error|fatal|fail|cannot|denied|refused/i.test(line)) ?? last_lines.at(-1);
  const told = [ending, last && `${ending ? 'saying' : 'it last said'} "${last}"`].filter(Boolean).join(', ');
  return {
    subject: name,
    message: `${opening}${told ? `: ${told}` : ''}.`,
    culprit: blameThing(name, ending ?? (unit.state_only ? unit.state : 'keeps ending')),
    evidence: last_lines.length > 1 ? last_lines : [],
    followup: `Read its log, mend the cause, then restart it: journalctl -e -u ${shellWord(name)}`,
    links: [`name:${name.replace(/\.service$/, '')}`, ...errorLinks([result, ...last_lines])],
  };
}

function endingOf({ result, exit, state_only }: Unit): string | undefined {
  if (result === 'success' || state_only) return undefined;
  if (result === 'oom-kill') return 'it was killed for lack of memory';
  if (result === 'timeout' || result === 'watchdog') return `it did not answer in time (${result})`;
  if (!exit?.number) return `systemd reports ${result}`;
  if (exit.by === 'signal') return `it was killed by signal ${exit.number}`;
  return SETUP_FAILURES[exit.number] ?? `it exited with code ${exit.number}`;
}
