import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../config/context.ts';
import { callManager, succeeds } from './call-manager.ts';
import type { Scheduler, ServiceManager, Unit, UnitName } from './unit.ts';

export function launchd(context: Context): ServiceManager {
  const domain = `gui/${process.getuid?.() ?? 0}`;
  const target = (unit: UnitName): string => `${domain}/${labelOf(unit)}`;
  const fileOf = (unit: UnitName): string => join(context.paths.home, 'Library/LaunchAgents', `${labelOf(unit)}.plist`);
  const launchctl = (...args: string[]): Promise<void> => callManager(context, 'launchctl', args);
  return {
    fileOf,
    render: (unit) => render(unit, '<key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>'),
    async enable(unit) {
      await launchctl('enable', target(unit));
      // launchd keeps the definition that it loaded, if there is one, until that is unloaded.
      await succeeds(launchctl('bootout', target(unit)));
    },
    start: (unit) => launchctl('bootstrap', domain, fileOf(unit)),
    startIfLoaded: async (unit) => existsSync(fileOf(unit)) && succeeds(launchctl('kickstart', target(unit))),
    disable: (unit) => launchctl('bootout', target(unit)),
  };
}

/** An agent with an interval is loaded like any other. */
export function launchdScheduler(context: Context): Scheduler {
  const manager = launchd(context);
  return {
    filesOf: (name) => [manager.fileOf({ name })],
    render: (unit) => ({
      [manager.fileOf(unit)]: render(unit, `<key>StartInterval</key><integer>${unit.intervalSecs}</integer>`),
    }),
    intervalIn: (plist) => Number(/<key>StartInterval<\/key>\s*<integer>(\d+)/.exec(plist)?.[1]) || undefined,
    async load(name) {
      await manager.enable({ name });
      await manager.start({ name });
    },
    unload: (name) => manager.disable({ name }),
  };
}

function labelOf({ name }: UnitName): string {
  return `aic.${name}`;
}

function render(unit: Unit, whenToRun: string): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
    '<plist version="1.0"><dict>',
    `  <key>Label</key>${text(labelOf(unit))}`,
    '  <key>ProgramArguments</key><array>',
    ...unit.argv.map((word) => `    ${text(word)}`),
    '  </array>',
    '  <key>EnvironmentVariables</key><dict>',
    ...Object.entries(unit.env).map(([key, value]) => `    <key>${key}</key>${text(value)}`),
    '  </dict>',
    '  <key>RunAtLoad</key><true/>',
    `  ${whenToRun}`,
    '</dict></plist>',
    '',
  ].join('\n');
}

function text(value: string): string {
  return `<string>${value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</string>`;
}
