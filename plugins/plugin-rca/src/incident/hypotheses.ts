import { AicError, type Host } from '@aic/plugin-sdk';
import { changeIncident } from '../store/change-incident.ts';
import { storedHypotheses, writeHypotheses } from '../store/hypotheses-file.ts';
import { protect, reveal } from '../store/protection.ts';
import type { Hypothesis, Meta } from '../store/records.ts';
import { required } from '../words.ts';
import { evidenceNamed, noteOf } from './add-evidence.ts';

export type Verdict = 'support' | 'refute' | 'confirm' | 'reject';

export interface Grounds {
  evidence?: readonly string[];
  note?: string;
}

const VERDICTS = {
  support: { status: 'supported', count: 'support', links: 'supported_by', isFinal: false },
  refute: { status: 'refuted', count: 'refute', links: 'refuted_by', isFinal: false },
  confirm: { status: 'confirmed', count: 'support', links: 'supported_by', isFinal: true },
  reject: { status: 'rejected', count: 'refute', links: 'refuted_by', isFinal: true },
} as const;

export function addHypothesis(host: Host, meta: Meta, words: string, grounds: Grounds = {}): Promise<Hypothesis> {
  const text = required(words, 'hypothesis', 'aic rca hypothesis add "the pool is exhausted"');
  const ids = linkedIds(host, meta, grounds);
  return changeIncident(host, meta.id, async (change) => {
    const all = storedHypotheses(host, meta.id);
    const last = all.reduce((highest, { id }) => Math.max(highest, Number(id.slice(1)) || 0), 0);
    const added = await protect<Hypothesis>(host, meta, {
      ...{ id: `H${last + 1}`, text, status: ids.length > 0 ? 'supported' : 'proposed' },
      ...{ support: ids.length, refute: 0, created_at: change.now, updated_at: change.now },
      ...{ supported_by: ids, refuted_by: [] },
    });
    await writeHypotheses(host, meta.id, [...all, added]);
    await change.touch();
    return reveal(host, meta, added);
  });
}

/** Confirming or rejecting is itself evidence, so that a report can cite the decision. */
export function judgeHypothesis(
  host: Host,
  meta: Meta,
  name: string,
  verdict: Verdict,
  grounds: Grounds = {},
): Promise<Hypothesis> {
  const { status, count, links, isFinal } = VERDICTS[verdict];
  const source = `aic rca hypothesis ${verdict}`;
  const note = grounds.note?.trim() ?? '';
  const given = linkedIds(host, meta, grounds);
  return changeIncident(host, meta.id, async (change) => {
    const all = storedHypotheses(host, meta.id);
    const hypothesis = named(all, name, meta);
    const linked = hypothesis[links] ?? [];
    const fresh = given.filter((id) => !linked.includes(id));
    // A verdict with no grounds counts once, and the same evidence never counts twice.
    hypothesis[count] += given.length === 0 && !isFinal ? 1 : fresh.length;

    if (isFinal && hypothesis.status !== status) {
      const body = [reveal(host, meta, hypothesis).text, note].filter(Boolean).join(': ');
      const title = `hypothesis ${hypothesis.id} ${status}`;
      fresh.push((await change.append({ kind: 'lifecycle', title, source, body, tags: ['hypothesis'] })).id);
    } else if (note !== '') {
      fresh.push((await change.append(noteOf(note, source))).id);
    }
    hypothesis[links] = [...linked, ...fresh];
    if (isFinal || !['confirmed', 'rejected'].includes(hypothesis.status)) hypothesis.status = status;
    hypothesis.updated_at = change.now;
    await writeHypotheses(host, meta.id, all);
    await change.touch();
    return reveal(host, meta, hypothesis);
  });
}

function linkedIds(host: Host, meta: Meta, { evidence = [] }: Grounds): string[] {
  return [...new Set(evidenceNamed(host, meta, evidence).map(({ id }) => id))];
}

function named(all: readonly Hypothesis[], name: string, meta: Meta): Hypothesis {
  const found = all.find(({ id }) => id === name.replace(/^h?(\d+)$/i, 'H$1'));
  if (found) return found;
  throw new AicError('rca.no-hypothesis', `${meta.id} has no hypothesis ${name}.`, {
    hint: 'Run `aic rca hypothesis list` to see the ids.',
  });
}
