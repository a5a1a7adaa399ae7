import type { Change, Comparison, Facts, Look } from '@aic/plugin-sdk';
import { compareHost, compareLimits, compareMemory, restartBetween } from './host.ts';
import { ranked } from './kinds.ts';
import { compareKernelLog, compareLogs } from './logs.ts';
import { compareListeners, compareRouting } from './network.ts';
import { comparePackages } from './packages.ts';
import { compareDescriptors, compareProcesses } from './processes.ts';
import { compareContainers, compareUnits } from './services.ts';
import type { Comparer, Span } from './span.ts';
import { compareFiles, compareMounts, compareSpace } from './storage.ts';

const COMPARERS: readonly Comparer[] = [
  compareHost,
  compareMemory,
  compareLimits,
  compareListeners,
  compareRouting,
  compareUnits,
  compareContainers,
  compareProcesses,
  compareDescriptors,
  compareMounts,
  compareSpace,
  compareFiles,
  comparePackages,
  compareLogs,
  compareKernelLog,
];
/** A system upgrade would otherwise bury everything that ranks below it. */
const LINES_OF_A_KIND = 10;

/** What changed between two looks. Their text must be alike: both raw, or both redacted. `clean` is given each text found. */
export function compareFacts(earlier: Look, later: Look, clean: (text: string) => string): Comparison {
  const [before, after]: [Facts, Facts] = [earlier.facts, later.facts];
  const secs = (Date.parse(later.at) - Date.parse(earlier.at)) / 1000;
  const restart = restartBetween(before.host, after.host, secs);
  const span: Span = { before, after, secs, restarted: restart.length > 0 };
  const changes = ranked([...restart, ...COMPARERS.flatMap((compare) => compare(span))]).map((change) => ({
    ...change,
    subject: clean(change.subject),
    detail: clean(change.detail),
  }));
  return { changes, report: reportOf(changes) };
}

function reportOf(changes: readonly Change[]): string {
  if (changes.length === 0) return 'Nothing changed.';
  const kinds = [...new Set(changes.map(({ kind }) => kind))];
  const width = Math.max(...kinds.map(({ length }) => length));
  return kinds
    .flatMap((kind) => {
      const lines = changes.filter((each) => each.kind === kind).map(({ subject, detail }) => `${subject}: ${detail}`);
      const more = lines.length - LINES_OF_A_KIND;
      const shown = more > 1 ? [...lines.slice(0, LINES_OF_A_KIND), `and ${more} more`] : lines;
      return shown.map((line) => `${kind.padEnd(width)}  ${line}`);
    })
    .join('\n');
}
