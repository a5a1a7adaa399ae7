import { AicError, type ToolRecord } from '@aic/plugin-sdk';
import type { ChatSession } from '../chat-session.ts';
import type { ChatCommand } from './chat-command.ts';

type Usage = Pick<ChatCommand, 'name' | 'usage'>;

export interface Arguments {
  /** What is not a flag, without any quotes around it. */
  text: string;
  /** A switch's value is empty. */
  flags: Map<string, string>;
}

/** Reads the flags that the command's usage shows: `[--raw]` is a switch, and `[--count N]` takes a value. */
export function parseArguments(command: Usage, args: string): Arguments {
  const known = new Map(
    [...command.usage.matchAll(/\[--([\w-]+)( ?)/g)].map(([, name, space]) => [name, space === ' ']),
  );
  const pending = args.split(/\s+/).filter(Boolean);
  const [words, flags] = [[] as string[], new Map<string, string>()];
  for (let word = pending.shift(); word !== undefined; word = pending.shift()) {
    const [, name, attached] = /^--([^=]+)(?:=(.*))?$/.exec(word) ?? [];
    if (name === undefined) words.push(word);
    else if (!known.has(name)) throw misuse(command, `/${command.name} has no --${name}.`);
    else {
      const value = known.get(name) ? (attached ?? pending.shift()) : '';
      if (value === undefined) throw misuse(command, `--${name} needs a value.`);
      flags.set(name, value);
    }
  }
  return { text: words.join(' ').replace(/^(["'])(.*)\1$/, '$2'), flags };
}

/** A whole number from 1, or undefined if none was typed. */
export function parseCount(command: Usage, typed: string | undefined): number | undefined {
  if (!typed) return undefined;
  if (/^\d+$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw misuse(command, `"${typed}" is not a whole number from 1.`);
}

/** By its number or the start of its audit id; with neither, the last. */
export function findRecord({ conversation: { records } }: ChatSession, typed: string): ToolRecord {
  const wanted = typed.replace(/^#/, '');
  const record =
    wanted === ''
      ? records.at(-1)
      : /^\d{1,4}$/.test(wanted)
        ? records[Number(wanted) - 1]
        : records.find(({ corr }) => corr.startsWith(wanted));
  if (record) return record;
  throw records.length === 0
    ? new AicError('chat.no-record', 'No tool has been called in this chat.', {
        hint: 'Ask a question, or try "disk".',
      })
    : new AicError('chat.no-record', `There is no tool call ${typed}.`, { hint: '/timeline lists them.' });
}

export function misuse({ name, usage }: Usage, message: string): AicError {
  return new AicError('usage.slash-command', message, { hint: `Usage: /${name} ${usage}`.trimEnd(), exitCode: 2 });
}
