import { getSystemErrorMap } from 'node:util';
import koffi from 'koffi';
import { syscallNumber, type Architecture, type SyscallName } from './syscall-numbers.ts';

/** A number, or memory to pass by address. */
export type Argument = number | bigint | Uint8Array;

type Native = (...values: unknown[]) => number;

/** System calls that Node does not offer. Only for an architecture that `isSupportedArchitecture`. */
export class Kernel {
  readonly architecture = process.arch as Architecture;
  readonly #libc = koffi.load(null);
  readonly #syscall = this.libc('long syscall(long, void *, void *, void *, void *, void *)');

  libc(declaration: string): Native {
    return this.#libc.func(declaration) as Native;
  }

  /** The result, or the negated errno. */
  attempt(name: SyscallName, ...values: Argument[]): number {
    const [a = 0, b = 0, c = 0, d = 0, e = 0] = values;
    const result = this.#syscall(syscallNumber(name, this.architecture), a, b, c, d, e);
    return result < 0 ? -koffi.errno() : result;
  }

  call(name: SyscallName, ...values: Argument[]): number {
    const result = this.attempt(name, ...values);
    if (result < 0) throw systemError(name, -result);
    return result;
  }
}

export function systemError(call: string, errno = koffi.errno()): NodeJS.ErrnoException {
  const [code, reason = `error ${errno}`] = getSystemErrorMap().get(-errno) ?? [];
  return Object.assign(new Error(`${call}: ${reason}`), { code, errno: -errno });
}

/** For a struct that points into its own buffer: memory elsewhere could be collected before the kernel reads it. */
export function addressOf(memory: Uint8Array): bigint {
  return koffi.address(memory);
}

/** A C struct whose members are all 64 bits wide. */
export function struct64(...members: (number | bigint)[]): Buffer {
  return Buffer.from(BigUint64Array.from(members, BigInt).buffer);
}

export function cString(text: string | Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(text), Buffer.alloc(1)]);
}
