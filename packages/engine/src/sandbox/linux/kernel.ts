import { getSystemErrorMap } from 'node:util';
import type Koffi from 'koffi';
import { syscallNumber, type Architecture, type SyscallName } from './syscall-numbers.ts';

/** A number, or memory to pass by address. */
export type Argument = number | bigint | Uint8Array;

export type Ffi = Pick<typeof Koffi, 'load' | 'errno' | 'address'>;

type Native = (...values: unknown[]) => number;

/** System calls that Node does not offer. Only for an architecture that `isSupportedArchitecture`. */
export class Kernel {
  readonly architecture = process.arch as Architecture;
  readonly #ffi: Ffi;
  readonly #libc: ReturnType<Ffi['load']>;
  readonly #syscall: Native;

  constructor(ffi: Ffi) {
    this.#ffi = ffi;
    this.#libc = ffi.load(null);
    this.#syscall = this.libc('long syscall(long, void *, void *, void *, void *, void *)');
  }

  libc(declaration: string): Native {
    return this.#libc.func(declaration) as Native;
  }

  /** The result, or the negated errno. */
  attempt(name: SyscallName, ...[a = 0, b = 0, c = 0, d = 0, e = 0]: Argument[]): number {
    const result = this.#syscall(syscallNumber(name, this.architecture), a, b, c, d, e);
    return result < 0 ? -this.#ffi.errno() : result;
  }

  call(name: SyscallName, ...values: Argument[]): number {
    const result = this.attempt(name, ...values);
    if (result < 0) throw this.lastError(name);
    return result;
  }

  lastError(subject: string): NodeJS.ErrnoException {
    const errno = -this.#ffi.errno();
    const [code, reason = `error ${-errno}`] = getSystemErrorMap().get(errno) ?? [];
    return Object.assign(new Error(`${subject}: ${reason}`), { code });
  }

  /** For a struct that points into its own buffer: memory elsewhere could be collected before the kernel reads it. */
  addressOf(memory: Uint8Array): bigint {
    return this.#ffi.address(memory);
  }
}

/** A C struct whose members are all 64 bits wide. */
export function struct64(...members: (number | bigint)[]): Buffer {
  const bytes = Buffer.allocUnsafe(members.length * 8);
  members.forEach((member, index) => bytes.writeBigUInt64LE(BigInt(member), index * 8));
  return bytes;
}

export function cString(text: string): Buffer {
  return Buffer.from(`${text}\0`);
}
