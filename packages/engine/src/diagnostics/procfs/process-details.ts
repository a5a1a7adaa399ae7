import type { ProcessInfo } from '@aic/plugin-sdk';
import { parseProcessStat, type ProcessStat } from './processes.ts';
import { tryList, tryText } from './read.ts';

const INTERPRETER = /^(?:python|pypy|node|bun|deno|java|ruby|perl|php|lua|(?:ba|da|z)?sh)[\d.]*$/;
const SCRIPT = /^(?!-)[\w./@+-]{1,200}\.(?:py|[cm]?[jt]s|jar|rb|pl|php|lua|sh)$/;
const TOOL_SCRIPT = /^[\w./@+-]{0,200}\/\.?bin\/[\w.-]{1,60}$/;
const PRELOADS = ['-r', '--require', '--import', '--loader', '-cp', '-classpath'];
const MAX_THREADS_READ = 500;

/** The script or archive that an interpreter runs, since "python3" alone names nothing. */
export function readScript(root: string, { pid, name, state }: ProcessStat): string | undefined {
  // Reading the arguments takes a lock that a process in uninterruptible sleep may hold.
  if (state === 'D' || !INTERPRETER.test(name)) return undefined;
  const words = (tryText(root, `/proc/${pid}/cmdline`) ?? '').split('\0').slice(1);
  return words.find(
    (word, index) => !PRELOADS.includes(words[index - 1] ?? '') && (SCRIPT.test(word) || TOOL_SCRIPT.test(word)),
  );
}

export function readMembership(root: string, pid: number): Pick<ProcessInfo, 'unit' | 'container'> {
  const groups = tryText(root, `/proc/${pid}/cgroup`) ?? '';
  return {
    unit: /\/system\.slice\/(?:[^/\n]+\.slice\/)?([^/\n]+\.service)(?:\/|$)/m.exec(groups)?.[1],
    container: /[/-]([\da-f]{12})[\da-f]{52}(?:\.scope|\/|$)/m.exec(groups)?.[1],
  };
}

/** Bytes to and from storage, ever. Undefined for another user's process. */
export function readIoBytes(root: string, pid: number): number | undefined {
  const [, read, written] =
    /^read_bytes: (\d+)\nwrite_bytes: (\d+)/m.exec(tryText(root, `/proc/${pid}/io`) ?? '') ?? [];
  return read === undefined ? undefined : Number(read) + Number(written);
}

export function countRunningThreads(root: string, pid: number): number {
  return (tryList(root, `/proc/${pid}/task`) ?? [])
    .slice(0, MAX_THREADS_READ)
    .filter((thread) => parseProcessStat(tryText(root, `/proc/${pid}/task/${thread}/stat`) ?? '')?.state === 'R')
    .length;
}

/** The kernel function that it sleeps in, where this user may see that. */
export function readWaitChannel(root: string, pid: number): string | undefined {
  const name = tryText(root, `/proc/${pid}/wchan`)?.trim();
  return name && name !== '0' ? name : undefined;
}
