import type { ErrorRule, PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { findOption } from '../advice/words.ts';
import { unitFiles } from './start-service.ts';

const programs = ['systemctl', 'service'];
const UNIT = /^[\w@.:-]+$/;

const jobFailed: PatternRule = {
  id: 'systemd.job-failed',
  programs,
  pattern: /^Job for (\S+) failed(?: because (.+?))?\.(?: |$)/,
  explain({ first: unit, second: reason }, { command, sh }) {
    const journal = findOption(command, /^--user$/)
      ? sh`journalctl --user -u ${unit} -n 50 --no-pager`
      : sh`journalctl -u ${unit} -n 50 --no-pager`;
    return {
      cause: `${unit} failed to start${reason === '' ? '' : `: ${reason}`}. Its own error is in the journal.`,
      fixes: command && UNIT.test(unit) ? [{ command: journal, why: 'Read its last lines.' }] : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'systemctl start a',
        output: 'Job for a.service failed because the control process exited with error code.',
        fix: 'journalctl -u a.service -n 50 --no-pager',
      },
    ],
    quiet: [{ output: 'Job for a.service canceled.' }],
  },
};

const unknownUnit: PatternRule = {
  id: 'systemd.unknown-unit',
  programs,
  pattern:
    /Unit (?:file )?(\S+?)(?:\.service)? (?:not found|could not be found|does not exist|not loaded)|^(\S+): unrecognized service/,
  explain({ first: name }, failure) {
    const { command, machine, nearest } = failure;
    const word = command?.args.find(({ value }) => value === name || value === `${name}.service`);
    if (!word || findOption(command, /^--user$/)) return undefined;
    const units = [...unitFiles(machine), ...machine.list('/etc/init.d')].map((unit) => unit.replace(/\.service$/, ''));
    if (units.includes(name)) return undefined;
    const slips = nearest(name, units);
    const near =
      slips.length > 0 ? slips : [...new Set(units.filter((unit) => unit.startsWith(name) && !/[@.]/.test(unit)))];
    // Restarting a service that was only guessed at is an outage.
    const isSafe = slips.length > 0 || command?.args.some(({ value }) => value === 'status');
    return {
      cause: `The unit \`${name}\` was not found on this machine.${nearestOrAll(near)}`,
      fixes: isSafe ? guessFixes(failure, word, near) : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'systemctl start ngnix',
        output: 'Failed to start ngnix.service: Unit ngnix.service not found.',
        machine: { list: () => ['nginx.service'] },
        fix: 'systemctl start nginx',
      },
    ],
    quiet: [{ command: 'systemctl start app' }],
  },
};

const notBooted: PatternRule = {
  id: 'systemd.not-booted',
  programs,
  pattern: /^System has not been booted with systemd/,
  explain(_, { command, machine, replace, sh }) {
    const name = command?.operands.length === 1 ? command.operands[0]?.value.replace(/\.service$/, '') : undefined;
    const hasScript =
      name !== undefined && UNIT.test(name) && machine.stat(`/etc/init.d/${name}`) && machine.which('service');
    const action = /^(?:start|restart|reload|status)$/.test(command?.verb?.value ?? '') ? command?.verb : undefined;
    return {
      cause:
        'systemd is not running as the init system, as is usual in a container or WSL, so systemctl has nothing to talk to.',
      fixes: hasScript
        ? [{ command: replace(command, sh`service ${name} ${action}`), why: 'Use its init script.' }]
        : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'systemctl start nothing-here',
        output: "System has not been booted with systemd as init system (PID 1). Can't operate.",
        cause: 'init system',
      },
    ],
    quiet: [{ output: 'Failed to connect to bus: No medium found' }],
  },
};

const masked: PatternRule = {
  id: 'systemd.masked',
  programs,
  pattern: /Unit (?:file )?(\S+) is masked/,
  explain: ({ first: unit }) => ({
    cause: `${unit} is masked: someone has barred it from starting. \`systemctl unmask\` lifts that.`,
  }),
  examples: {
    fires: [
      { command: 'systemctl start a', output: 'Failed to start a.service: Unit a.service is masked.', cause: 'unmask' },
    ],
    quiet: [{ output: 'Failed to start a.service: Unit a.service has a bad unit file setting.' }],
  },
};

export const rules: ErrorRule[] = [jobFailed, unknownUnit, notBooted, masked];
