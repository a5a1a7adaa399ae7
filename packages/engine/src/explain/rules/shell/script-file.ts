import { basename, extname } from 'node:path';
import type { Failure, Machine, ShellText } from '@aic/plugin-sdk';
import { nearest, slipCost } from '../matching/nearest.ts';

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
  isInterpreterMissing: boolean;
  /** An installed program that can run it, going by the `#!` line or else by the file's ending. */
  runner: string | undefined;
}

export function readScript(machine: Machine, path: string): ScriptFile | undefined {
  const start = machine.read(path, 4096);
  if (start === undefined) return undefined;
  const [program, ...args] = /^\uFEFF?#![ \t]*(\S.*)/.exec(start)?.[1]?.trim().split(/\s+/) ?? [];
  const interpreter = program?.endsWith('/env') ? args.find((word) => !word.startsWith('-')) : program;
  const name = interpreter === undefined ? BY_ENDING.get(extname(path)) : basename(interpreter);
  const names = name === undefined ? [] : [name, ...standIns(name)];
  return {
    isBinary: start.includes('\0'),
    hasCrlf: /^[^\n\0]*\r\n/.test(start),
    interpreter,
    isInterpreterMissing:
      interpreter !== undefined &&
      !(interpreter.includes('/') ? machine.stat(interpreter) : machine.which(interpreter)),
    runner: names.find((candidate) => machine.which(candidate)),
  };
}

/** Another Python 3, or the interpreter that the name is a plain slip of. */
function standIns(name: string): string[] {
  if (/^python(?:3[\d.]*)?$/.test(name)) return ['python3'];
  const near = nearest(name, [...BY_ENDING.values(), 'python']).filter(
    (other) => name.length > 3 && slipCost(name, other) <= 2,
  );
  return near.map((other) => (other === 'python' ? 'python3' : other));
}

export function stripCarriageReturns({ machine, sh }: Failure, path: string): ShellText {
  // BSD sed knows neither a bare -i nor \r.
  return machine.platform === 'linux' ? sh`sed -i 's/\\r$//' ${path}` : sh`perl -pi -e 's/\\r$//' ${path}`;
}
