import type { LogSource } from '../facts.ts';
import { clip } from '../wording.ts';
import { complaintOf, type Kubectl } from './kubectl.ts';

const TAIL = 100;
const SHOWN = 5;
const BOUNDS = { timeoutMs: 3000, maxBytes: 2 ** 20 };
const TROUBLE = /panic|fatal|error|exception|denied|refused|cannot|failed|out of memory/i;

/** A container's last words, or why they could not be read. `hide` sees the log whole, as a key spans many lines. */
export async function readLogs(
  kubectl: Kubectl,
  { namespace, pod, container, previous }: LogSource,
  hide: (text: string) => string,
): Promise<string[]> {
  const which = previous ? ['--previous'] : [];
  const result = await kubectl(['logs', '-n', namespace, pod, '-c', container, ...which, `--tail=${TAIL}`], BOUNDS);
  const name = previous ? 'previous log' : 'log';
  if (result.status !== 'ok') return [clip(`The ${name} could not be read: ${complaintOf(result)}`)];
  // The kubelet says so with a status of 200.
  if (result.stdout.startsWith('unable to retrieve container logs')) return [`The node no longer has the ${name}.`];

  const lines = hide(result.stdout)
    .split(/\r?\n/)
    .filter((line, index, all) => line.trim() !== '' && line !== all[index - 1]);
  if (lines.length === 0) return [`The ${name} is empty.`];
  return tellingLines(lines).map((line) => `${name}: ${clip(line.trim())}`);
}

/** The last few, after the error that a stack trace has pushed out of them. Its frames are indented, or are calls. */
function tellingLines(lines: readonly string[]): string[] {
  const at = lines.findLastIndex((line) => TROUBLE.test(line) && !/^\s|^\S+\(.*\)$/.test(line));
  const error = at >= 0 && at < lines.length - SHOWN ? lines.slice(at, at + 1) : [];
  return [...error, ...lines.slice(-SHOWN)];
}
