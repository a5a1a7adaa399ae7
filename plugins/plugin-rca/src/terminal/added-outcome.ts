import type { Evidence, Meta } from '../store/records.ts';
import { describeAdded } from './describe.ts';
import type { Outcome } from './rca-command.ts';

export function addedOutcome({ id }: Meta, evidence: Evidence): Outcome {
  return { document: { schema_version: 1, incident: id, ...evidence }, lines: describeAdded(id, evidence) };
}
