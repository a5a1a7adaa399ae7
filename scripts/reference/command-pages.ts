import { DEFAULT_COMMAND } from '@aic/cli/startup/route';
import type { Command } from '@oclif/core';
import { code, origin, page, prose, table } from './markdown.ts';

type Flag = Command.Flag.Cached;

export function commandsPage(commands: Command.Loadable[]): string {
  const shown = commands.filter(({ id, hidden }) => !hidden || id === DEFAULT_COMMAND);
  return page(
    'Commands',
    '`aic rca start` and `aic rca:start` are the same command. `--json` prints one document on stdout, and nothing else there.',
    ...shown.flatMap(describeCommand),
  );
}

/** What scripts rely on, so that a rename or a removal shows in review. */
export function commandSnapshot(commands: Command.Loadable[]): string {
  const entries = commands.map(({ id, aliases, args, flags }) => {
    const named = Object.entries(flags).map(([name, flag]) => flagUsage(name, flag));
    return { command: id, aliases, args: Object.values(args).map(argumentUsage), flags: named.sort() };
  });
  return JSON.stringify(entries);
}

function describeCommand(command: Command.Loadable): string[] {
  const name = command.id === DEFAULT_COMMAND ? 'aic' : `aic ${command.id.replaceAll(':', ' ')}`;
  const args = Object.values(command.args).filter(({ hidden }) => !hidden);
  const flags = Object.entries(command.flags).filter(([, { hidden }]) => !hidden);
  const rows = [
    ...args.map((argument) => [code(argumentUsage(argument)), prose(argument.description)]),
    ...flags.map(([flagName, flag]) => [code(flagUsage(flagName, flag)), describeFlag(flag)]),
  ];
  const usages = [command.usage ?? []].flat().map((usage) => `aic ${usage}`);
  const examples = (command.examples ?? []).map((example) => (typeof example === 'string' ? example : example.command));
  const lines = [...usages, ...examples].map((line) =>
    line.replaceAll('<%= config.bin %> <%= command.id %>', name).replaceAll('<%= config.bin %>', 'aic'),
  );
  return [
    `## ${name}`,
    prose([command.summary, command.description].filter(Boolean).join(' ')),
    command.pluginName === 'aic' ? '' : `From the ${origin(command.pluginName)} plugin.`,
    rows.length > 0 ? table(['Takes', 'Meaning'], rows) : '',
    lines.length > 0 ? ['```text', ...lines, '```'].join('\n') : '',
  ];
}

function argumentUsage({ name, options, required }: Command.Arg.Cached): string {
  const value = options?.join('|') ?? name.toUpperCase();
  return required ? value : `[${value}]`;
}

function flagUsage(name: string, flag: Flag): string {
  const short = flag.char ? `-${flag.char}, ` : '';
  if (flag.type === 'boolean') return `${short}--${flag.allowNo ? '[no-]' : ''}${name}`;
  return `${short}--${name} ${flag.options?.join('|') ?? [flag.helpValue ?? 'VALUE'].flat().join(' ')}`;
}

function describeFlag(flag: Flag): string {
  const fallback: unknown = flag.type === 'option' ? flag.default : undefined;
  const hasDefault = typeof fallback === 'string' || typeof fallback === 'number';
  return prose(flag.summary ?? flag.description) + (hasDefault ? ` Default: ${code(String(fallback))}.` : '');
}
