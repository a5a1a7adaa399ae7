import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '../config/context.ts';
import { callManager, succeeds } from './call-manager.ts';
import type { ServiceManager, Unit } from './unit.ts';

export function systemd(context: Context): ServiceManager {
  const fileOf = ({ name }: Unit): string => join(dirname(context.paths.configDir), 'systemd/user', `${name}.service`);
  const systemctl = (...args: string[]): Promise<void> => callManager(context, 'systemctl', ['--user', ...args]);
  const start = ({ name }: Unit): Promise<void> => systemctl('start', `${name}.service`);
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

function render({ name, description, argv: [program, ...args], env }: Unit): string {
  // Variables are expanded in the arguments, and not in the program's path.
  const words = [program, ...args.map((word) => word.split('$').join('$$'))];
  return [
    `# Written by aic. Make your own changes with \`systemctl --user edit ${name}\`.`,
    '[Unit]',
    `Description=${description}`,
    '',
    '[Service]',
    `ExecStart=${words.map(quote).join(' ')}`,
    ...Object.entries(env).map(([key, value]) => `Environment=${quote(`${key}=${value}`)}`),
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

function quote(word: string): string {
  const escaped = word
    .replace(/["\\]/g, '\\$&')
    .replace(/[\x00-\x1f\x7f]/g, (character) => `\\x${Buffer.from(character).toString('hex')}`);
  return `"${escaped.replaceAll('%', '%%')}"`;
}
