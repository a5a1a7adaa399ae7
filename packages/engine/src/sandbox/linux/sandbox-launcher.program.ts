// Restricts its own process as ordered, and then becomes the command.
import { readFileSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import {
  CANNOT_CONFINE,
  CANNOT_EXECUTE,
  LAUNCHER_FDS,
  LAUNCHER_READY,
  NOT_FOUND,
  type LaunchOrder,
} from '../launch-order.ts';
import { dropCapabilities } from './capabilities.ts';
import { Kernel, struct64, type Ffi } from './kernel.ts';
import { restrictWithLandlock } from './landlock.ts';
import { restrictWithSeccomp } from './seccomp.ts';

const [PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS] = [1, 38];
const F_SETFD = 2;
const CLOSE_RANGE_CLOEXEC = 4;
const SIG_SETMASK = 2;
const { SIGKILL, SIGPIPE, SIGXFSZ } = constants.signals;

/** aic names the binary that it has loaded. Finding it again through koffi's package takes a third of a Node start. */
function loadKoffi(): Ffi {
  const addon = { exports: {} };
  process.dlopen(addon, process.argv[2] ?? '');
  return addon.exports as Ffi;
}

/** Node marks even stdio close-on-exec, and ignores two signals. `execve` would pass both on. */
function undoNodeSetUp(kernel: Kernel): void {
  for (const fd of [0, 1, 2]) kernel.call('fcntl', fd, F_SETFD, 0);
  kernel.call('close_range', 3, 0xffffffff, CLOSE_RANGE_CLOEXEC);
  const setHandler = kernel.libc('void *signal(int, void *)');
  for (const signal of [SIGPIPE, SIGXFSZ]) setHandler(signal, null);
  kernel.call('rt_sigprocmask', SIG_SETMASK, struct64(0), 0, 8);
}

function fail(exitCode: number, message: string): never {
  writeSync(LAUNCHER_FDS.report, message);
  process.exit(exitCode);
}

try {
  const kernel = new Kernel(loadKoffi());
  // Unlike `execve`, this runs a script that has no #! line, as a shell does. It searches nothing: the path is whole.
  const execute = kernel.libc('int execvpe(const char *, const char **, const char **)');
  kernel.call('prctl', PR_SET_PDEATHSIG, SIGKILL);
  const order = JSON.parse(readFileSync(LAUNCHER_FDS.order, 'utf8')) as LaunchOrder;

  kernel.call('prctl', PR_SET_NO_NEW_PRIVS, 1);
  restrictWithLandlock(kernel, order);
  dropCapabilities(kernel, order.plan);
  undoNodeSetUp(kernel);
  restrictWithSeccomp(kernel, order);
  writeSync(LAUNCHER_FDS.report, LAUNCHER_READY);

  const env = Object.entries(order.env).map(([name, value]) => `${name}=${value}`);
  execute(order.program, [...order.argv, null], [...env, null]);
  const error = kernel.lastError(order.program);
  fail(error.code === 'ENOENT' ? NOT_FOUND : CANNOT_EXECUTE, error.message);
} catch (error) {
  fail(CANNOT_CONFINE, (error as Error).message);
}
