import { constants } from 'node:os';
import {
  AUDIT_ARCH,
  LAST_KNOWN_SYSCALL,
  syscallNumber,
  type Architecture,
  type SyscallName,
} from './syscall-numbers.ts';

export const ALLOW = 0x7fff0000;
export const ASK_BROKER = 0x7fc00000;
export const KILL = 0x80000000;

export function failWith(code: keyof typeof constants.errno): number {
  return 0x00050000 | constants.errno[code];
}

/** A test of 32 bits of an argument: the low half, which is all that the kernel reads of an `int`, unless `high`. */
export interface Condition {
  argument: number;
  equals: number;
  mask?: number;
  high?: boolean;
}

/** The first rule that names a call, and whose conditions all hold, decides it. With none, it is allowed. */
export interface Rule {
  calls: readonly SyscallName[];
  when?: readonly Condition[];
  action: number;
}

type Instruction = [code: number, ifTrue: number, ifFalse: number, operand: number];

const [LOAD, AND, JUMP_IF_EQUAL, JUMP_IF_ABOVE, RETURN] = [0x20, 0x54, 0x15, 0x25, 0x06];
/** Offsets in `struct seccomp_data`. */
const [NUMBER, ARCH, ARGUMENTS] = [0, 4, 16];
/** x32 shares x86-64's architecture mark, and sets a high bit in the call's number. */
const BELOW_X32 = 0x3fffffff;

/** A classic BPF program, as the bytes of `struct sock_filter[]`. */
export function compileFilter(rules: readonly Rule[], architecture: Architecture): Buffer {
  const program: Instruction[] = [
    [LOAD, 0, 0, ARCH],
    [JUMP_IF_EQUAL, 1, 0, AUDIT_ARCH[architecture]],
    [RETURN, 0, 0, KILL],
    [LOAD, 0, 0, NUMBER],
    [JUMP_IF_ABOVE, 0, 1, BELOW_X32],
    [RETURN, 0, 0, KILL],
    [JUMP_IF_ABOVE, 0, 1, LAST_KNOWN_SYSCALL],
    [RETURN, 0, 0, failWith('ENOSYS')],
  ];
  for (const name of new Set(rules.flatMap((rule) => rule.calls))) {
    const number = syscallNumber(name, architecture);
    if (number === null) continue;
    const body = [...rules.filter((rule) => rule.calls.includes(name)), { action: ALLOW }].flatMap(compileRule);
    program.push([JUMP_IF_EQUAL, 0, body.length, number], ...body);
  }
  program.push([RETURN, 0, 0, ALLOW]);

  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, ifTrue, ifFalse, operand], index) => {
    bytes.writeUInt16LE(code, index * 8);
    // These throw for a jump that is too long, where an assignment would wrap around.
    bytes.writeUInt8(ifTrue, index * 8 + 2);
    bytes.writeUInt8(ifFalse, index * 8 + 3);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  });
  return bytes;
}

function compileRule({ when = [], action }: Omit<Rule, 'calls'>): Instruction[] {
  return when.reduceRight<Instruction[]>(
    (rest, { argument, equals, mask, high }) => [
      [LOAD, 0, 0, ARGUMENTS + argument * 8 + (high ? 4 : 0)],
      ...(mask === undefined ? [] : [[AND, 0, 0, mask] satisfies Instruction]),
      [JUMP_IF_EQUAL, 0, rest.length, equals],
      ...rest,
    ],
    [[RETURN, 0, 0, action]],
  );
}
