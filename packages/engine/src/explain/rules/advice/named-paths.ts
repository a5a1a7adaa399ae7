import { resolve } from 'node:path';
import type { Failure, Word } from '@aic/plugin-sdk';
import { ownScript } from './own-script.ts';
import { valueOf } from './words.ts';

const INTERPRETER = /^(?:python|node)$/;
const MOVE = /(?<=^|[;&|({]|\bthen|\bdo)[ \t]*(?:cd|pushd) .*/gm;
const TO_OWN_FOLDER = /^\s*cd "?\$\(dirname "?\$0"?\)"?(?: \|\| exit.*)?$/;
const ECHOED_MOVE = /^g?make\[\d+\]: Entering directory|^(?:[>$] )?cd \S+ *(?:&&|;)/;

export interface NamedPath {
  path: string;
  /** Undefined for a path that is only in the message. */
  word: Word | undefined;
}

/** The paths that a message is about: first the words of the command that it repeats, then whatever it quotes. */
export function namedPaths(failure: Failure, message: string): NamedPath[] {
  const { command, machine } = failure;
  const ownName = command?.name.value.includes('/') && !/^\S+?:? (?:line )?\d+: /.test(withoutShell(message));
  const words = command ? [...(ownName ? [command.name] : []), ...command.args, ...command.redirects] : [];
  const typed = words
    .map((word) => ({ word, path: valueOf(word) }))
    .filter(({ path }) => path !== '' && !path.startsWith('-'))
    .filter(({ path }) => [path, resolve(machine.cwd, path)].some((form) => repeats(message, form)));
  // It reads a script, and a message may name many paths.
  let moved: boolean | undefined;
  const others = [...message.matchAll(/['‘"`]([^'’"`]+)['’"`]|(?:^|[ :])([^\s:'"‘`]*[./][^\s:'"’]+)(?=: | \(|$)/g)]
    .map((match) => ({ path: match[1] ?? match[2] ?? '', word: undefined }))
    .filter(({ path }) => path.startsWith('/') || !(moved ??= hasMoved(failure, message)))
    .filter(({ path }) => !typed.some((known) => resolve(machine.cwd, known.path) === resolve(machine.cwd, path)));
  // A message starts with who speaks and ends with what it is about.
  return [...typed, ...others.reverse()];
}

/** Whether a program, a script or a recipe went to another folder, so that nothing says where its relative paths start. */
function hasMoved({ command, machine, search }: Failure, message: string): boolean {
  if (INTERPRETER.test(command?.program ?? '') && /\bchdir\(/.test(machine.read(command?.verb?.value ?? '') ?? ''))
    return search(/\bchdir\b/).length === 0;
  const { path = '', text = '' } = ownScript(machine, command) ?? {};
  const staysPut = resolve(machine.cwd, path, '..') === machine.cwd;
  const moves = (text.match(MOVE) ?? []).filter((move) => !(staysPut && TO_OWN_FOLDER.test(move)));
  return (
    moves.length > (message.includes(' cd: ') ? 1 : 0) || (!message.includes(' cd: ') && search(ECHOED_MOVE).length > 0)
  );
}

function withoutShell(message: string): string {
  return message.replace(/^(?:\S*\/)?-?(?:ba|da|z)?sh:(?: ?(?:line )?\d+:)? /, '');
}

function repeats(message: string, path: string): boolean {
  const isPlainWord = /^[a-z]+$/i.test(path);
  for (let at = message.indexOf(path); at >= 0; at = message.indexOf(path, at + 1)) {
    const [before, after] = [message[at - 1] ?? ' ', message[at + path.length] ?? ':'];
    // `file` in "No such file or directory" is prose, whatever the command's arguments are.
    if (/[\s'‘"`(]/.test(before) && (isPlainWord ? /['’"`:]/ : /[\s'’"`:,)]/).test(after)) return true;
  }
  return false;
}
