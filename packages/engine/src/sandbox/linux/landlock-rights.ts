/** The Landlock level from which each restriction exists. */
export const SINCE_ABI = { refer: 2, truncate: 3, tcp: 4, deviceIoctl: 5, scopes: 6, socketPaths: 9, udp: 10 } as const;

const EXECUTE = 1 << 0;
const WRITE_FILE = 1 << 1;
const READ_FILE = 1 << 2;
const READ_DIR = 1 << 3;
const REMOVE_DIR = 1 << 4;
const REMOVE_FILE = 1 << 5;
const MAKE_CHAR = 1 << 6;
const MAKE_DIR = 1 << 7;
const MAKE_REG = 1 << 8;
const MAKE_SOCK = 1 << 9;
const MAKE_FIFO = 1 << 10;
const MAKE_BLOCK = 1 << 11;
const MAKE_SYM = 1 << 12;
const REFER = 1 << 13;
const TRUNCATE = 1 << 14;
const IOCTL_DEV = 1 << 15;
const RESOLVE_UNIX = 1 << 16;

export const FILE_RIGHTS = {
  list: READ_DIR,
  read: READ_FILE | EXECUTE,
  write: WRITE_FILE | TRUNCATE,
  rearrange: REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | MAKE_SOCK | MAKE_FIFO | MAKE_SYM | REFER,
  control: IOCTL_DEV,
  connect: RESOLVE_UNIX,
};

/** Rights that the kernel refuses in a rule for anything but a folder. */
export const FOLDER_RIGHTS = FILE_RIGHTS.list | FILE_RIGHTS.rearrange;

export const PORT_RIGHTS = {
  tcp: { since: SINCE_ABI.tcp, bind: 1 << 0, connect: 1 << 1 },
  udp: { since: SINCE_ABI.udp, bind: 1 << 2, connect: 1 << 3 },
};

const SCOPE_ABSTRACT_SOCKETS = 1 << 0;
const SCOPE_SIGNALS = 1 << 1;

/** A right that is not handled is allowed everywhere, so this is every one that the level knows. */
export function handledFileRights(abi: number): number {
  let rights = Object.values(FILE_RIGHTS).reduce((all, right) => all | right, MAKE_CHAR | MAKE_BLOCK);
  if (abi < SINCE_ABI.refer) rights &= ~REFER;
  if (abi < SINCE_ABI.truncate) rights &= ~TRUNCATE;
  if (abi < SINCE_ABI.deviceIoctl) rights &= ~IOCTL_DEV;
  if (abi < SINCE_ABI.socketPaths) rights &= ~RESOLVE_UNIX;
  return rights;
}

export function scopes(abi: number): number {
  return abi < SINCE_ABI.scopes ? 0 : SCOPE_ABSTRACT_SOCKETS | SCOPE_SIGNALS;
}
