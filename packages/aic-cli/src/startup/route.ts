import { nearNames } from '@aic/engine/config/nearest-name';
import { AicError } from '@aic/plugin-sdk';
import type { Config } from '@oclif/core';
import { shippedPlugins, shortName } from '../plugins/shipped-plugins.ts';

/** The hidden command behind a bare `aic`. */
export const DEFAULT_COMMAND = '_explain';

const OCLIF_FLAGS = ['--help', '-h', '--version', '-V'];

/** oclif has no default command, so whatever names no command is given to ours. */
export function route(argv: string[], config: Config): string[] {
  const [first = '', second = ''] = argv;
  if (OCLIF_FLAGS.includes(first)) return argv;

  const ids = config.commands.map(({ id }) => id);
  if (first === 'help') checkHelpSubject(argv.slice(1), config);
  const name = first.split(':')[0] ?? '';
  const subcommands = ids.filter((id) => id.startsWith(`${name}:`)).map((id) => id.split(':')[1] ?? '');
  const takesArgument = first === name && Object.keys(config.findCommand(name)?.args ?? {}).length > 0;
  if (subcommands.length > 0 && !takesArgument) checkSubcommand(name, first.split(':')[1] ?? second, subcommands);
  if (subcommands.length > 0 || ids.includes(first)) return argv;

  if (/^\w/.test(first) && /^(?:-|$)/.test(second)) checkOptionalPlugin(first, config);
  const visible = config.commands.filter(({ hidden }) => !hidden).map(({ id }) => id.split(':')[0] ?? '');
  const [meant] = first === 'version' ? ['--version'] : nearNames(name, visible);
  if (meant && !first.startsWith('-') && !readsAsSentence(argv, ids, meant)) {
    throw unknownCommand(first, `Did you mean "aic ${meant}"? To ask a model instead, write "aic -- ${first} …".`);
  }
  return [DEFAULT_COMMAND, ...argv];
}

function checkHelpSubject(argv: string[], config: Config): void {
  const [subject = '-'] = argv;
  if (subject.startsWith('-') || route(argv, config)[0] !== DEFAULT_COMMAND) return;
  throw unknownCommand(subject, `"aic help" lists them. To ask a model instead, write "aic -- help ${subject} …".`);
}

/** The plugin whose command a routed line names. */
export function pluginOfCommand(argv: string[], config: Config): string | undefined {
  const line = `${argv.join(':')}:`;
  const named = config.commandIDs.filter((id) => line.startsWith(`${id}:`));
  return config.findCommand(named.sort().at(-1) ?? '')?.pluginName;
}

/** `aic kubernetes -n shop`, copied from a runbook, is no question. */
function checkOptionalPlugin(typed: string, { root }: Config): void {
  if (!shippedPlugins({ install: root }).some(({ name, optional }) => optional && shortName(name) === typed)) return;
  throw unknownCommand(typed, `It comes with an optional plugin: aic plugins install ${typed}`);
}

function checkSubcommand(topic: string, typed: string, known: string[]): void {
  if (typed === '' || typed.startsWith('-') || known.includes(typed)) return;
  const [meant] = nearNames(typed, known);
  const hint = meant
    ? `Did you mean "aic ${topic} ${meant}"?`
    : `"aic ${topic}" has: ${[...new Set(known)].join(', ')}.`;
  throw unknownCommand(`${topic} ${typed}`, hint);
}

/** `aic list the open ports` is a question, though `list` is one letter from `last`. */
function readsAsSentence(argv: string[], ids: string[], meant: string): boolean {
  const firstFlag = argv.findIndex((word) => word.startsWith('-'));
  const words = firstFlag === -1 ? argv : argv.slice(0, firstFlag);
  const takesAnyWords = (argv[0] ?? '').length > 5;
  return words.length > 2 && !takesAnyWords && !ids.includes(`${meant}:${words[1] ?? ''}`);
}

function unknownCommand(typed: string, hint: string): AicError {
  return new AicError('usage.unknown-command', `"${typed}" is not an aic command.`, { hint, exitCode: 2 });
}
