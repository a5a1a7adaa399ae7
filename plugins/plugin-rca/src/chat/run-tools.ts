import { AicError, type Host } from '@aic/plugin-sdk';
import { addEvidence, evidenceNamed, noteOf } from '../incident/add-evidence.ts';
import { findSimilar } from '../incident/find-similar.ts';
import { storedIncidents, findIncident } from '../store/catalog.ts';
import { readHypotheses } from '../store/hypotheses-file.ts';
import type { Meta } from '../store/records.ts';
import * as describe from '../terminal/describe.ts';
import { readTimeline } from '../timeline/read-timeline.ts';

const LISTED = 20;

export interface ToolArguments {
  incident?: string;
  evidence?: string;
  text?: string;
}

export function list(host: Host): string[] {
  const clear = storedIncidents(host).filter(({ confidential }) => !confidential);
  return describe.describeList(clear, LISTED);
}

export async function read(host: Host, { incident, evidence }: ToolArguments): Promise<string[]> {
  const meta = clearIncident(host, incident);
  if (evidence !== undefined) return evidenceNamed(host, meta, [evidence]).flatMap(describe.describeEvidence);
  const timeline = await readTimeline(host, meta);
  return [...describe.describeTimeline(timeline), ...describe.describeHypotheses(readHypotheses(host, meta))];
}

export function similar(host: Host, { incident }: ToolArguments): string[] {
  const meta = clearIncident(host, incident);
  const clear = findSimilar(host, meta).filter(({ confidential }) => !confidential);
  return describe.describeSimilar(meta.id, clear.slice(0, LISTED));
}

export async function note(host: Host, { incident, text = '' }: ToolArguments): Promise<string[]> {
  const meta = clearIncident(host, incident);
  const added = await addEvidence(host, meta, { ...noteOf(text, 'rca_note'), title: "a model's note" });
  return describe.describeAdded(meta.id, added);
}

function clearIncident(host: Host, prefix: string | undefined): Meta {
  const meta = findIncident(host, prefix);
  if (!meta.confidential) return meta;
  throw new AicError('rca.confidential', `${meta.id} is confidential, so no tool opens it.`, {
    hint: 'The user can read it with /rca timeline.',
  });
}
