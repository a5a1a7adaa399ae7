import { resolve } from 'node:path';
import type { Failure, Invocation, Word } from '@aic/plugin-sdk';
import { namedPaths, type NamedPath } from '../advice/named-paths.ts';
import { optionValue, valueOf } from '../advice/words.ts';

const CREATING =
  /(?:cannot|can't|could not|couldn't|unable to|failed to) (?:create|touch|write|open output)|opening output file/i;
/** In a traceback's source line or a stack's frame. */
const WRITING_CALL =
  /^\s.*(?:\bopen\(.*["'][wax][bt]?\+?["']|\b(?:(?:write|append)File(?:Sync)?|mkdir(?:Sync)?|write_text|write_bytes|FileHandler)\b|FileOutputStream)/;
const READING_CALL = /open\(.*open\(|\bread\w*\(|\bload\(/;

/** Whether the command was to write to `word`, rather than read it. */
export function isOutput({ command, machine }: Failure, word: Word): boolean {
  if (!command) return false;
  const { program, args, redirects, verb } = command;
  if (redirects.some((redirect) => redirect === word))
    return redirects.some((redirect) => redirect === word && redirect.writes);
  if (['mkdir', 'touch', 'tee'].includes(program)) return true;
  if (['cp', 'mv', 'ln', 'install', 'rsync'].includes(program))
    return word === args.at(-1) && machine.stat(verb?.value ?? '') !== undefined;
  if (program === 'git' && verb?.value === 'mv') return word === args.at(-1);
  if (program === 'tar') return word === tarOutput(command);
  return word === optionValue(command, /^(?:-o|--out(?:put|file)?)$/) && program !== 'grep';
}

function tarOutput(command: Invocation): Word | undefined {
  const creates = /^(?:-?[a-zA-Z]*c[a-zA-Z]*|--create)$/.test(command.args[0]?.value ?? '');
  return optionValue(command, creates ? /^-?[a-zA-Z]*f$/ : /^-C$/);
}

/** The path that the command failed to write. */
export function failedOutput(failure: Failure, message: string): NamedPath | undefined {
  const { command, machine } = failure;
  const missing = namedPaths(failure, message).filter(({ path }) => !machine.stat(path));
  // Some tools do not say which file it was.
  if (missing.length === 0) {
    const word = command?.args.find((other) => !other.value.startsWith('-') && isOutput(failure, other));
    return word && { path: valueOf(word), word };
  }
  return missing.find(({ path, word }) =>
    word
      ? isOutput(failure, word) || (CREATING.test(message) && word !== command?.verb) || scriptWrote(failure, path, '')
      : scriptWrote(failure, path, message),
  );
}

/** Whether the user's own code was writing there. If it changes folder, where `path` starts from is not known. */
function scriptWrote({ command, machine, search }: Failure, path: string, message: string): boolean {
  if (!command || !resolve(machine.cwd, path).startsWith(`${machine.cwd}/`)) return false;
  const { program, name, verb } = command;
  const file = program === 'make' ? 'Makefile' : name.value.startsWith('./') ? name.value : verb?.value;
  const source = machine.read(file ?? '');
  if (source === undefined || /\b(?:cd|chdir|pushd)\b|\(MAKE\)/.test(source)) return false;
  const isRedirected = source.replace(/> *["']?/g, '>').includes(`>${path}`);
  return isRedirected || CREATING.test(message) || search(WRITING_CALL).some(({ text }) => !READING_CALL.test(text));
}
