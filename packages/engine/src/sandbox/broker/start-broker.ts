import { closeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import koffi from 'koffi';
import type { Context } from '../../config/context.ts';
import { programPath } from '../../config/paths.ts';
import { Kernel } from '../linux/kernel.ts';
import { O_CLOEXEC } from '../linux/open-flags.ts';

const [AF_UNIX, SOCK_STREAM] = [1, 1];

export interface BrokerOrder {
  /** The socket on which the launcher sends its filter's listener. */
  channel: number;
  writable: string[];
  guarded: string[];
  /** Shared memory, set to 1 to end the broker. */
  stop: Int32Array;
}

export interface Broker {
  /** For the launcher. Close it here once that has started. */
  launcherEnd: number;
  stop(): void;
}

/** Lets a confined command do, inside its writable folders, what Landlock and seccomp cannot allow only there. */
export function startBroker(context: Context, writable: string[], guarded: string[]): Broker {
  const ends = Buffer.alloc(8);
  new Kernel(koffi).call('socketpair', AF_UNIX, SOCK_STREAM | O_CLOEXEC, 0, ends);
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const order: BrokerOrder = { channel: ends.readInt32LE(0), writable, guarded, stop };

  new Worker(programPath(context.paths, 'sandbox-broker'), {
    workerData: order,
    execArgv: [],
    trackUnmanagedFds: false,
  })
    .on('error', (error) => context.warn(`The sandbox cannot pass on changes to files: ${error.message}`))
    .on('exit', () => closeSync(order.channel));
  return { launcherEnd: ends.readInt32LE(4), stop: () => void Atomics.store(stop, 0, 1) };
}
