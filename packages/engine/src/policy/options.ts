import { words, type Program } from './rule.ts';

interface OptionSpec {
  kinds: string[];
  attachedOnly: boolean;
}

export type OptionTable = ReadonlyMap<string, OptionSpec>;

export interface Option {
  name: string;
  values: { text: string; kind: string }[];
}

export interface Misfit {
  misfit: string;
}

/** Reads the notation that `Reader` describes. A later entry replaces an earlier one. */
export function optionTable(style: Program['style'], ...lists: (string | undefined)[]): OptionTable {
  const table = new Map<string, OptionSpec>();
  for (const entry of words(lists.join(' '))) {
    const [names = '', value] = entry.split('=');
    const kinds = value === undefined ? [] : (value.replace('?', '') || 'text').split(',');
    const spec = { kinds, attachedOnly: value?.startsWith('?') ?? false };
    if (style === 'words' || names.startsWith('--')) table.set(names, spec);
    else for (const letter of names.slice(1)) table.set(`-${letter}`, spec);
  }
  return table;
}

export function isOption(word: string): boolean {
  return word.length > 1 && word.startsWith('-');
}

/** The options in `args[at]`, which may be a cluster, and the index after their values. */
export function readOption(
  args: string[],
  at: number,
  table: OptionTable,
  style: Program['style'],
): { options: Option[]; next: number } | Misfit {
  const word = args[at] ?? '';
  const options: Option[] = [];
  let next = at + 1;

  const take = (name: string, attached: string | undefined): Misfit | undefined => {
    const spec = table.get(name);
    if (!spec) return { misfit: `${name} is not among its listed read-only options` };
    if (attached !== undefined && spec.kinds.length === 0 && !/^(?:true|false)$/.test(attached)) {
      return { misfit: `${name} takes no value` };
    }
    const option: Option = { name, values: [] };
    options.push(option);
    for (const [index, kind] of spec.kinds.entries()) {
      const detached = index > 0 || attached === undefined;
      if (detached && spec.attachedOnly) break;
      const text = detached ? args[next++] : attached;
      // Where another version of the program takes no value here, such a word would be an unchecked option.
      if (text === undefined || (detached && kind !== 'any' && /^-[-a-z]/i.test(text))) {
        return { misfit: `${name} lacks its value` };
      }
      option.values.push({ text, kind });
    }
    return undefined;
  };

  if (table.has('-#') && /^-\d+$/.test(word)) return { options, next };
  if (style === 'words' || word.startsWith('--')) {
    const equals = word.indexOf('=');
    return (
      (equals < 0 ? take(word, undefined) : take(word.slice(0, equals), word.slice(equals + 1))) ?? { options, next }
    );
  }
  for (let index = 1; index < word.length; index++) {
    const name = `-${word.charAt(index)}`;
    if (table.has('-#') && /\d/.test(name)) continue;
    const takesValue = Boolean(table.get(name)?.kinds.length);
    const misfit = take(name, (takesValue && word.slice(index + 1)) || undefined);
    if (misfit) return misfit;
    if (takesValue) break;
  }
  return { options, next };
}

export function readArguments(
  args: string[],
  table: OptionTable,
  style: Program['style'],
): { options: Option[]; operands: string[] } | Misfit {
  const options: Option[] = [];
  const operands: string[] = [];
  if (style === 'literal') return { options, operands: args };
  for (let at = 0; at < args.length;) {
    const word = args[at] ?? '';
    if (word === '--') return { options, operands: operands.concat(args.slice(at + 1)) };
    if (isOption(word)) {
      const read = readOption(args, at, table, style);
      if ('misfit' in read) return read;
      options.push(...read.options);
      at = read.next;
    } else if (style === 'posix') {
      return { options, operands: args.slice(at) };
    } else {
      operands.push(word);
      at += 1;
    }
  }
  return { options, operands };
}

/** Whether one of `flags` may be meant by any of `args`: alone, in a cluster, or cut short as getopt allows. */
export function mentionsFlag(args: string[], flags: string, style?: Program['style']): boolean {
  const given = args.filter(isOption).map((arg) => arg.split('=', 1)[0] ?? '');
  return [...optionTable(style, flags).keys()].some((flag) =>
    given.some((arg) => {
      if (arg.startsWith('--')) return arg.length > 2 && flag.startsWith(arg);
      if (style === 'words') return arg === flag;
      return flag.length === 2 && /^-\w+/.exec(arg)?.[0].includes(flag.charAt(1));
    }),
  );
}
