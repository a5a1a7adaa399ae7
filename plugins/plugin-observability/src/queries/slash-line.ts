import { Parser, type Interfaces } from '@oclif/core';
import type { TypedQuery } from './query-command.ts';
import { wrongUsage } from './question.ts';

const FLAG = /^(?:--[a-z][\w-]*(?:=.*)?|-b)$/;

/** Flags stand before or after the query, which is kept as it was typed, quotes and spaces included. */
export async function parseSlashLine(line: string, flags: Interfaces.FlagInput): Promise<TypedQuery> {
  const words = [...line.matchAll(/(?:"(?:[^"\\]|\\.)*"|`[^`]*`|'[^']*'|\S)+/g)];
  const wordAt = (index: number): string => words[index]?.[0] ?? '';
  const takesValue = (word: string): boolean =>
    word === '-b' || (FLAG.test(word) && flags[word.slice(2)]?.type === 'option');
  let [start, end] = [0, words.length];
  while (start < end && FLAG.test(wordAt(start))) start += takesValue(wordAt(start)) ? 2 : 1;
  while (end > start) {
    if (FLAG.test(wordAt(end - 1))) end -= 1;
    else if (end - 2 >= start && takesValue(wordAt(end - 2))) end -= 2;
    else break;
  }

  const argv = [...words.slice(0, start), ...words.slice(end)].map(([word]) => word.replace(/^(["'])(.*)\1$/, '$2'));
  const typed = line.slice(words[start]?.index ?? line.length, words[end]?.index ?? line.length).trim();
  // People bring a shell's quotes along.
  const query = /^'[^']*'$/.test(typed) ? typed.slice(1, -1) : typed;
  try {
    return { ...(await Parser.parse(argv, { flags })).flags, query };
  } catch (error) {
    const known = Object.keys(flags).map((name) => `--${name}`);
    throw wrongUsage((error as Error).message.replace(/\s*See more help.*/s, ''), `It takes ${known.join(' ')}.`);
  }
}
