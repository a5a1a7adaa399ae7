import type { Facts, FindingRule, KernelError, Severity } from '@aic/plugin-sdk';
import { count, duration } from '@aic/plugin-sdk/terminal/amounts';
import { blameThing } from '../culprits.ts';
import { errorLinks } from '../error-links.ts';
import { aHost } from '../example-facts.ts';

/** One crash is a program's own affair, and the person who ran it has seen it. */
const REPEATED_CRASHES = 3;

const KINDS: Record<KernelError['kind'], { what: string; severity: Severity; advice: string }> = {
  storage: { what: 'disk errors', severity: 'crit', advice: 'Back up what is on it, and check the device' },
  hardware: { what: 'a hardware error', severity: 'crit', advice: 'Have the machine checked' },
  lockup: { what: 'a CPU lockup', severity: 'crit', advice: 'Suspect a driver or the hypervisor' },
  bug: { what: 'a bug of its own', severity: 'crit', advice: 'Plan a reboot, and keep the trace' },
  'hung-task': { what: 'a blocked task', severity: 'warn', advice: 'Its stack shows what it waited for' },
  network: { what: 'network trouble', severity: 'warn', advice: 'Read the lines around it' },
  crash: { what: 'repeated crashes', severity: 'warn', advice: 'Look for a core dump' },
};

const logged = (error: Partial<KernelError>): Facts<'kernel_log'> => ({
  kernel_log: {
    oom_kills: [],
    errors: [{ kind: 'storage', subject: 'sdb', text: 'I/O error, dev sdb', count: 1, secs_ago: 600, ...error }],
  },
});

export const kernelErrors: FindingRule<Facts<'kernel_log'>> = {
  id: 'kernel.errors',
  needs: ['kernel_log'],
  topics: ['kernel', 'io', 'hang'],
  judge: ({ kernel_log, host }) =>
    kernel_log.errors
      .filter(({ kind, count: times }) => kind !== 'crash' || times >= REPEATED_CRASHES)
      // The log is the whole machine's, and a container has no part in what came before it.
      .filter(({ secs_ago }) => secs_ago < (host?.container?.age_secs ?? Infinity))
      .map(({ kind, subject, text, count: times, secs_ago }) => {
        const { what, severity, advice } = KINDS[kind];
        const ofProgram = kind === 'crash' || kind === 'hung-task' || kind === 'lockup';
        return {
          severity,
          subject: subject ?? 'kernel',
          message: `The kernel reported ${what}${subject ? ` ${ofProgram ? 'in' : 'on'} ${subject}` : ''} ${duration(secs_ago)} ago: "${text}".`,
          culprit: subject ? blameThing(subject, what) : undefined,
          evidence: times > 1 ? [`${count(times, 'such line')} in the period`] : [],
          followup: `${advice}: dmesg -T | tail -50`,
          links: [
            `${ofProgram ? 'name' : 'device'}:${subject ?? ''}`,
            ...(kind === 'hung-task' ? ['hung-task', 'blocked-task'] : errorLinks([text])),
          ],
        };
      }),
  examples: {
    fires: [
      { name: 'a failing disk', says: 'disk errors on sdb 10 min ago', facts: logged({}) },
      {
        name: 'a program that keeps crashing',
        says: 'repeated crashes in nginx',
        facts: logged({ kind: 'crash', subject: 'nginx', count: 12 }),
      },
    ],
    quiet: [
      { name: 'one crash', facts: logged({ kind: 'crash', subject: 'a.out' }) },
      {
        name: 'before this container was made',
        facts: { ...logged({}), host: aHost({ container: { age_secs: 60 } }) },
      },
    ],
  },
};
