import { Socket } from 'node:net';
import koffi from 'koffi';
import { O_CLOEXEC } from '../sandbox/linux/open-flags.ts';

/** Two descriptors, which the caller closes. */
export interface Pipe {
  read: number;
  write: number;
}

/**
 * A pipe of the kernel's. Node's own are sockets: a writer to one gets an error where it expects SIGPIPE, and cannot
 * open it again as `/dev/stderr`.
 */
export function makePipe(): Pipe {
  const libc = koffi.load(null);
  const ends = Buffer.alloc(8);
  // macOS has no pipe2, and there Node passes a child only the descriptors that it is given.
  const result: unknown =
    process.platform === 'darwin'
      ? libc.func('int pipe(void *)')(ends)
      : libc.func('int pipe2(void *, int)')(ends, O_CLOEXEC);
  if (result !== 0) throw new Error('No pipe could be made: too many files are open.');
  return { read: ends.readInt32LE(0), write: ends.readInt32LE(4) };
}

/** The read end as a stream, which closes it. */
export function readPipe({ read }: Pipe): Socket {
  return new Socket({ fd: read, readable: true, writable: false });
}
