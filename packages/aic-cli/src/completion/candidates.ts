import type { Command, Interfaces } from '@oclif/core';
import { DEFAULT_COMMAND, isCommandOrTopic } from '../startup/route.ts';

export interface Candidate {
  word: string;
  summary: string;
}

type Catalog = Pick<Interfaces.Config, 'commands' | 'topics'>;

const HELP = { word: '--help', summary: 'Show help.' };
const VERSION = { word: '--version', summary: 'Show the version.' };

/** What the last of `words`, which follow `aic`, may become. With none, a shell offers files. */
export function candidatesFor(catalog: Catalog, words: readonly string[]): Candidate[] {
  const [before, typed] = [words.slice(0, -1), words.at(-1) ?? ''];
  if (before.includes('--')) return [];
  return allCandidates(catalog, before, typed).filter(({ word }) => word.startsWith(typed));
}

function allCandidates(catalog: Catalog, before: string[], typed: string): Candidate[] {
  if (before[0] === 'help') return subcommands(catalog, before.slice(1).join(':'), typed);
  const { id, rest } = splitCommand(catalog, before);
  const command = catalog.commands.find((each) => each.id === (id || DEFAULT_COMMAND));

  const awaited = optionNamed(command, rest.at(-1));
  if (awaited) return choices(awaited.options);
  const [, name] = /^(--[^=]+)=/.exec(typed) ?? [];
  if (name) return choices(optionNamed(command, name)?.options, `${name}=`);
  if (typed.startsWith('-')) return [...flagsOf(command), HELP, ...(before.length === 0 ? [VERSION] : [])];

  const given = rest.filter((word, at) => !word.startsWith('-') && !optionNamed(command, rest[at - 1]));
  const argument = Object.values(command?.args ?? {})[given.length];
  return [...(rest.length === 0 ? subcommands(catalog, id, typed) : []), ...choices(argument?.options)];
}

/** The longest run of words that names a command or a topic, in either spelling. */
function splitCommand(catalog: Catalog, words: string[]): { id: string; rest: string[] } {
  for (let count = words.length; count > 0; count--) {
    const id = words.slice(0, count).join(':');
    if (isCommandOrTopic(id, catalog)) return { id, rest: words.slice(count) };
  }
  return { id: '', rest: words };
}

/** The next word below `parent`, or the whole rest of each name for someone who types colons. */
function subcommands({ commands, topics }: Catalog, parent: string, typed: string): Candidate[] {
  const prefix = parent && `${parent}:`;
  const below = commands.filter(({ id, hidden }) => !hidden && id.startsWith(prefix));
  const names = below.map(({ id }) => id.slice(prefix.length));
  const words = new Set(typed.includes(':') ? names : names.map((name) => name.replace(/:.*/, '')));
  return [...words].sort().map((word) => {
    const command = commands.find(({ id }) => id === prefix + word);
    const topic = topics.find(({ name }) => name === prefix + word);
    return { word, summary: command?.summary ?? command?.description ?? topic?.description ?? '' };
  });
}

function flagsOf(command: Command.Loadable | undefined): Candidate[] {
  return Object.entries(command?.flags ?? {})
    .filter(([, flag]) => !flag.hidden)
    .map(([name, flag]) => ({ word: `--${name}`, summary: flag.summary ?? flag.description ?? '' }));
}

/** The flag that `word` names, if it takes a value. */
function optionNamed(command: Command.Loadable | undefined, word = ''): { options?: readonly string[] } | undefined {
  const flags = Object.entries(command?.flags ?? {});
  const flag = flags.find(([name, { char }]) => word === `--${name}` || (char && word === `-${char}`))?.[1];
  return flag?.type === 'option' ? flag : undefined;
}

function choices(options: readonly string[] = [], prefix = ''): Candidate[] {
  return options.map((option) => ({ word: prefix + option, summary: '' }));
}
