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
  if (isCommandOrTopic(name, config)) return joinName([first.replace(/:$/, ''), ...argv.slice(1)], config);

  if (/^\w/.test(first) && /^(?:-|$)/.test(second)) checkOptionalPlugin(first, config);
  const visible = config.commands.filter(({ hidden }) => !hidden).map(({ id }) => id.split(':')[0] ?? '');
  const [meant] = first === 'version' ? ['--version'] : nearNames(name, visible);
  if (meant && !first.startsWith('-') && !readsAsSentence(argv, ids, meant)) {
    throw unknownCommand(first, `Did you mean "aic ${meant}"? To ask a model instead, write "aic -- ${first} …".`);
  }
  return [DEFAULT_COMMAND, ...argv];
}

export function isCommandOrTopic(name: string, { commands }: Pick<Config, 'commands'>): boolean {
  return commands.some(({ id }) => `${id}:`.startsWith(`${name}:`));
}

function checkHelpSubject(argv: string[], config: Config): void {
  const [subject = '-'] = argv;
  if (subject.startsWith('-') || route(argv, config)[0] !== DEFAULT_COMMAND) return;
  throw unknownCommand(subject, `"aic help" lists them. To ask a model instead, write "aic -- help ${subject} …".`);
}

/** `aic kubernetes -n shop`, copied from a runbook, is no question. */
function checkOptionalPlugin(typed: string, { root }: Config): void {
  if (!shippedPlugins({ install: root }).some(({ name, optional }) => optional && shortName(name) === typed)) return;
  throw unknownCommand(typed, `It comes with an optional plugin: aic plugins install ${typed}`);
}

/** The line with the command's whole name as its first word, however it mixes spaces and colons. */
function joinName([id = '', ...rest]: string[], config: Config): string[] {
  const [word = '-', ...later] = rest;
  if (!isCommandOrTopic(id, config)) throw strayWord(id, config);
  if (isCommandOrTopic(`${id}:${word}`, config)) return joinName([`${id}:${word}`, ...later], config);
  const command = config.findCommand(id);
  const takesWords = command?.strict === false || Object.keys(command?.args ?? {}).length > 0;
  if (word.startsWith('-') || takesWords) return [id, ...rest];
  throw strayWord(`${id}:${word}`, config);
}

/** For a name that starts as a command's does, and then leaves the tree. */
function strayWord(name: string, { commands }: Config): AicError {
  const words = name.split(':');
  const paths = commands.filter(({ hidden }) => !hidden).map(({ id }) => id.split(':'));
  const below = (depth: number): string[][] =>
    paths.filter((path) => words.slice(0, depth).every((word, at) => word === path[at]));
  const depth = Math.max(
    1,
    words.findIndex((_word, at) => below(at + 1).length === 0),
  );
  const [parent, typed = ''] = [words.slice(0, depth).join(' '), words[depth]];
  const known = [...new Set(below(depth).flatMap((path) => path[depth] ?? []))];
  const [meant] = nearNames(typed, known);
  const otherwise =
    known.length > 0
      ? `"aic ${parent}" has: ${known.join(', ')}.`
      : `See "aic help ${parent}". To ask a model instead, write "aic -- ${parent} ${typed} …".`;
  return unknownCommand(`${parent} ${typed}`, meant ? `Did you mean "aic ${parent} ${meant}"?` : otherwise);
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
