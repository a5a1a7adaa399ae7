import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '../config/context.ts';
import { parseDuration } from '../config/durations.ts';
import { callManager, succeeds } from './call-manager.ts';
import type { Scheduler, ServiceManager, TimedUnit, Unit, UnitName } from './unit.ts';

export function systemd(context: Context): ServiceManager {
  const fileOf = ({ name }: UnitName): string => unitFile(context, `${name}.service`);
  const systemctl = (...args: string[]): Promise<void> => callManager(context, 'systemctl', ['--user', ...args]);
  const start = ({ name }: UnitName): Promise<void> => systemctl('start', `${name}.service`);
  return {
    fileOf,
    render,
    async enable({ name }) {
      await systemctl('daemon-reload');
      await systemctl('enable', `${name}.service`);
    },
    start,
    startIfLoaded: async (unit) =>
      existsSync(fileOf(unit)) && succeeds(systemctl('is-enabled', `${unit.name}.service`).then(() => start(unit))),
    disable: ({ name }) => systemctl('disable', '--now', `${name}.service`),
  };
}

export function systemdScheduler(context: Context): Scheduler {
  const systemctl = (...args: string[]): Promise<void> => callManager(context, 'systemctl', ['--user', ...args]);
  const filesOf = (name: string): [string, string] => [
    unitFile(context, `${name}.timer`),
    unitFile(context, `${name}.service`),
  ];
  return {
    filesOf,
    render(unit) {
      const [timer, service] = filesOf(unit.name);
      // A run that hangs would otherwise hold up every later one.
      const once = [...heading(unit), ...command(unit), 'Type=oneshot', 'TimeoutStartSec=60', ''];
      return { [service]: once.join('\n'), [timer]: renderTimer(unit) };
    },
    intervalIn(schedule) {
      const [, amount, unit = ''] = /^OnUnitActiveSec=(\d{1,9}) ?(s|sec|m|min|h|d)?\s*$/m.exec(schedule) ?? [];
      return amount === undefined ? undefined : parseDuration(amount + unit.charAt(0)) / 1000;
    },
    async load(name) {
      await systemctl('daemon-reload');
      await systemctl('enable', `${name}.timer`);
      await systemctl('restart', `${name}.timer`);
    },
    unload: (name) => systemctl('disable', '--now', `${name}.timer`),
  };
}

function unitFile({ paths }: Context, name: string): string {
  return join(dirname(paths.configDir), 'systemd/user', name);
}

function render(unit: Unit): string {
  return [
    ...heading(unit),
    ...command(unit),
    'Restart=on-failure',
    'RestartSec=5',
    '# An invalid config stays invalid.',
    'RestartPreventExitStatus=2',
    '',
    '[Install]',
    'WantedBy=default.target',
    '',
  ].join('\n');
}

function renderTimer(unit: TimedUnit): string {
  return [
    ...heading({ ...unit, name: `${unit.name}.timer` }),
    '[Timer]',
    'OnActiveSec=1',
    `OnUnitActiveSec=${unit.intervalSecs}`,
    'AccuracySec=5',
    '',
    '[Install]',
    'WantedBy=timers.target',
    '',
  ].join('\n');
}

function heading({ name, description }: Unit): string[] {
  return [
    `# Written by aic. Make your own changes with \`systemctl --user edit ${name}\`.`,
    '[Unit]',
    `Description=${description}`,
    '',
  ];
}

function command({ argv: [program, ...args], env }: Unit): string[] {
  // Variables are expanded in the arguments, and not in the program's path.
  const words = [program, ...args.map((word) => word.split('$').join('$$'))];
  return [
    '[Service]',
    `ExecStart=${words.map(quote).join(' ')}`,
    ...Object.entries(env).map(([key, value]) => `Environment=${quote(`${key}=${value}`)}`),
  ];
}

function quote(word: string): string {
  const escaped = word
    .replace(/["\\]/g, '\\$&')
    .replace(/[\x00-\x1f\x7f]/g, (character) => `\\x${Buffer.from(character).toString('hex')}`);
  return `"${escaped.replaceAll('%', '%%')}"`;
}
