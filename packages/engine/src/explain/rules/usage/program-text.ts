import type { Failure } from '@aic/plugin-sdk';
import { slipCost } from '../matching/nearest.ts';

const MAX_BYTES = 4 * 1024 * 1024;
/** A whole string of a compiled program, or a quoted one in a script. */
const STRING = /(?<=[\0'"])[a-z][a-z-]{2,30}(?=[\0'"])/g;

/** A program's file holds its help text, which is how its options are learnt without running it. */
export function programText({ command, machine }: Failure): string {
  const { program = '', name, verb } = command ?? {};
  const script = ['python', 'node', 'bash', 'sh'].includes(program) ? verb?.value : undefined;
  const path = script ?? machine.which(name?.value ?? '') ?? name?.value ?? '';
  return machine.read(path, MAX_BYTES) ?? '';
}

/**
 * Tables of options and subcommands hold bare names, among all of a program's other strings. So only swapped or
 * doubled letters count, which hardly ever make one real word out of another.
 */
export function stringsMeant(failure: Failure, text: string, typed: string): string[] {
  const strings = new Set(text.match(STRING));
  if (typed.length < 4 || strings.has(typed)) return [];
  return failure.nearest(typed, strings).filter((name) => slipCost(typed, name) <= 1);
}
