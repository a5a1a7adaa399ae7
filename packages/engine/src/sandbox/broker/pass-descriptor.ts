import { struct64, type Kernel } from '../linux/kernel.ts';

const [SOL_SOCKET, SCM_RIGHTS] = [1, 1];
const MSG_CMSG_CLOEXEC = 0x40000000;

/** Offsets in one buffer: a `msghdr`, its `iovec`, its `cmsghdr` with one descriptor, and a byte to carry them. */
const [VECTOR, CONTROL, DESCRIPTOR, DATA] = [56, 72, 88, 96];

export function sendDescriptor(kernel: Kernel, socket: number, fd: number): void {
  kernel.call('sendmsg', socket, message(kernel, fd), 0);
}

/** Undefined if the other end closed without sending one. */
export function receiveDescriptor(kernel: Kernel, socket: number): number | undefined {
  const received = message(kernel, -1);
  kernel.call('recvmsg', socket, received, MSG_CMSG_CLOEXEC);
  const fd = received.readInt32LE(DESCRIPTOR);
  return fd < 0 ? undefined : fd;
}

function message(kernel: Kernel, fd: number): Buffer {
  const bytes = Buffer.alloc(DATA + 1);
  const at = (offset: number): bigint => kernel.addressOf(bytes) + BigInt(offset);
  bytes.set(struct64(0, 0, at(VECTOR), 1, at(CONTROL), DATA - CONTROL, 0));
  bytes.set(struct64(at(DATA), 1), VECTOR);
  bytes.set(struct64(DESCRIPTOR + 4 - CONTROL, SOL_SOCKET + SCM_RIGHTS * 2 ** 32), CONTROL);
  bytes.writeInt32LE(fd, DESCRIPTOR);
  return bytes;
}
