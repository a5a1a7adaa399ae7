import { AicError, type Host } from '@aic/plugin-sdk';
import { tally } from './evidence-file.ts';
import { incidentIds } from './layout.ts';
import { readMeta, requireMeta } from './meta-file.ts';
import { reveal } from './protection.ts';
import type { Meta } from './records.ts';

const MAX_NAMED = 5;
const AT_WORK_MS = 60 * 60 * 1000;
const UNREADABLE = { title: '(cannot be read)', symptom: null, host: undefined, cwd: null };
const TIME_IN_ID = /^\d{8}-\d{6}-/;

/** Every incident as stored, the last updated first. One that is damaged is left out, with a warning. */
export function storedIncidents(host: Host): Meta[] {
  return incidentIds(host)
    .flatMap((id) => orWarn(host, () => readMeta(host, id)) ?? [])
    .map((meta) => ({ meta, updated: Date.parse(meta.updated_at) }))
    .sort((a, b) => b.updated - a.updated || (a.meta.id < b.meta.id ? 1 : -1))
    .map(({ meta }) => meta);
}

/** For showing. A confidential incident whose key is lost is listed without its words. */
export function listIncidents(host: Host): Meta[] {
  return storedIncidents(host).map(
    (meta) => orWarn(host, () => reveal(host, meta, meta)) ?? { ...meta, ...UNREADABLE },
  );
}

/** The incident whose id, or the words after the time in its id, start with `prefix`; or else the last updated. */
export function findIncident(host: Host, prefix?: string): Meta {
  const meta =
    prefix === undefined ? lastUpdated(host) : requireMeta(host, idByName(host, prefix) ?? resolveId(host, prefix));
  if (!meta) throw new AicError('rca.none', 'There is no incident yet.', { hint: 'Open one: aic rca start TITLE' });
  // A writer may have been killed between the evidence and its count.
  const evidence_count = meta.evidence_mark ? tally(host, meta).count : meta.evidence_count;
  return { ...reveal(host, meta, meta), evidence_count };
}

/** An alert may open an incident while someone works on their own, and their next command would go to it unnoticed. */
function lastUpdated(host: Host): Meta | undefined {
  const [last, ...others] = storedIncidents(host);
  const own = others.find(({ fault_key }) => fault_key === undefined);
  if (last?.fault_key && own && own.status !== 'closed' && Date.now() - Date.parse(own.updated_at) < AT_WORK_MS) {
    host.log.warn(`This takes ${last.id}, which an alert opened. Name ${own.id} if you meant that one.`);
  }
  return last;
}

/** The one incident that goes by these words, unless they also start an id. */
function idByName(host: Host, words: string): string | undefined {
  const ids = incidentIds(host);
  if (ids.some((id) => id.startsWith(words))) return undefined;
  const named = ids.filter((id) => id.replace(TIME_IN_ID, '').startsWith(words));
  if (named.length > 1) throw ambiguous(words, named);
  return named[0];
}

export function resolveId(host: Host, prefix: string): string {
  const hint = 'Run `aic rca status` to list the incidents.';
  if (prefix === '') throw new AicError('usage', "The incident's id is empty.", { hint, exitCode: 2 });
  const matches = incidentIds(host).filter((id) => id.startsWith(prefix));
  if (matches.includes(prefix)) return prefix;
  const [match] = matches;
  if (match === undefined) throw new AicError('rca.not-found', `No incident's id starts with ${prefix}.`, { hint });
  if (matches.length > 1) throw ambiguous(prefix, matches);
  return match;
}

function ambiguous(prefix: string, matches: string[]): AicError {
  const named = matches.sort().slice(-MAX_NAMED).join(', ');
  return new AicError('rca.ambiguous', `${prefix} is ambiguous: it fits ${matches.length} incidents.`, {
    hint: `Give more of the id. The newest are ${named}.`,
    exitCode: 2,
  });
}

/** For work on many incidents, which one bad one must not stop. */
export function orWarn<T>(host: Host, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    host.log.warn((error as Error).message);
    return undefined;
  }
}
