// A worker thread of aic. It answers the calls that a confined command's filter hands over, until the command is gone.
// It is not a process of its own, because many hosts let only an ancestor read a command's memory.
import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import { workerData } from 'node:worker_threads';
import koffi from 'koffi';
import { Kernel, struct64 } from '../linux/kernel.ts';
import { O_CLOEXEC } from '../linux/open-flags.ts';
import { syscallNumber } from '../linux/syscall-numbers.ts';
import { ENTRY_CALLS, METADATA_CALLS } from './brokered-calls.ts';
import { receiveDescriptor } from './pass-descriptor.ts';
import { perform, type Reply } from './perform.ts';
import { Request } from './request.ts';
import type { BrokerOrder } from './start-broker.ts';
import { WritableArea } from './writable-area.ts';

const [NOTIF_RECV, NOTIF_SEND, NOTIF_ADDFD] = [0xc0502100, 0xc0182101, 0x40182103];
const NOTIFICATION_BYTES = 80;
const FLAG_CONTINUE = 1;
const POLLIN = 1;
/** A thread that waits in the kernel cannot be stopped, and would hold up aic's exit. */
const POLL_MS = 50;

const { channel, writable, guarded, stop } = workerData as BrokerOrder;
const kernel = new Kernel(koffi);
const area = new WritableArea(kernel, writable, guarded);
const poll = kernel.libc('int poll(void *, unsigned long, int)');
const names = new Map(
  [...METADATA_CALLS, ...ENTRY_CALLS].map((name) => [syscallNumber(name, kernel.architecture), name]),
);

/** False once the other side has gone, or aic has said to stop. */
function hasInput(fd: number): boolean {
  const watched = Buffer.from(Int32Array.of(fd, POLLIN).buffer);
  while (Atomics.load(stop, 0) === 0) {
    if (poll(watched, 1, POLL_MS) > 0) return (watched.readInt16LE(6) & POLLIN) !== 0;
  }
  return false;
}

function answerNext(listener: number): void {
  const notification = Buffer.alloc(NOTIFICATION_BYTES);
  if (kernel.attempt('ioctl', listener, NOTIF_RECV, notification) < 0) return;
  const request = new Request(notification);
  let reply = decide(request);
  if (typeof reply === 'object') {
    const { fd, closeOnExec } = reply;
    const addition = Uint32Array.of(0, fd, 0, closeOnExec ? O_CLOEXEC : 0);
    reply = kernel.attempt(
      'ioctl',
      listener,
      NOTIF_ADDFD,
      Buffer.concat([struct64(request.id), Buffer.from(addition.buffer)]),
    );
    closeSync(fd);
  }

  const response = struct64(request.id, Math.max(reply ?? 0, 0), 0);
  response.writeInt32LE(Math.min(reply ?? 0, 0), 16);
  response.writeUInt32LE(reply === undefined ? FLAG_CONTINUE : 0, 20);
  kernel.attempt('ioctl', listener, NOTIF_SEND, response);
}

/** What the broker does not do is left to Landlock, or refused where Landlock would not see it. */
function decide(request: Request): Reply {
  const name = names.get(request.number);
  const otherwise = ENTRY_CALLS.some((call) => call === name) ? undefined : -constants.errno.EPERM;
  try {
    return (name && perform(kernel, area, name, request)) ?? otherwise;
  } catch {
    // The thread has died, or passed a bad pointer.
    return otherwise;
  }
}

const listener = hasInput(channel) ? receiveDescriptor(kernel, channel) : undefined;
if (listener !== undefined) {
  try {
    while (hasInput(listener)) answerNext(listener);
  } finally {
    closeSync(listener);
  }
}
