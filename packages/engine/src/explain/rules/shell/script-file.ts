import { basename, extname } from 'node:path';
import type { Failure, Machine, ShellText } from '@aic/plugin-sdk';

const BY_ENDING = new Map([
  ['.py', 'python3'],
  ['.js', 'node'],
  ['.mjs', 'node'],
  ['.cjs', 'node'],
  ['.rb', 'ruby'],
  ['.pl', 'perl'],
  ['.php', 'php'],
  ['.sh', 'bash'],
]);

export interface ScriptFile {
  isBinary: boolean;
  hasCrlf: boolean;
  /** What the `#!` line names: a path, or a name for env to find. */
  interpreter: string | undefined;
  /** An installed program that can run it, going by the `#!` line or else by the file's ending. */
  runner: string | undefined;
}

export function readScript(machine: Machine, path: string): ScriptFile | undefined {
  const start = machine.read(path, 4096);
  if (start === undefined) return undefined;
  const [program, ...args] = /^#![ \t]*(\S.*)/.exec(start)?.[1]?.trim().split(/\s+/) ?? [];
  const interpreter = program?.endsWith('/env') ? args.find((word) => !word.startsWith('-')) : program;
  const name = interpreter === undefined ? BY_ENDING.get(extname(path)) : basename(interpreter);
  const names = name === undefined ? [] : [name, ...(/^python(?:3[\d.]*)?$/.test(name) ? ['python3'] : [])];
  return {
    isBinary: start.includes('\0'),
    hasCrlf: /^[^\n\0]*\r\n/.test(start),
    interpreter,
    runner: names.find((candidate) => machine.which(candidate)),
  };
}

export function stripCarriageReturns({ machine, sh }: Failure, path: string): ShellText {
  // BSD sed knows neither a bare -i nor \r.
  return machine.platform === 'linux' ? sh`sed -i 's/\\r$//' ${path}` : sh`perl -pi -e 's/\\r$//' ${path}`;
}
