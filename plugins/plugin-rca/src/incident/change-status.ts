import { AicError, type Host } from '@aic/plugin-sdk';
import { changeIncident } from '../store/change-incident.ts';
import type { Meta, Milestone, Status } from '../store/records.ts';
import { keepSurroundings } from '../timeline/keep-surroundings.ts';
import { rememberCommands } from '../timeline/remembered-commands.ts';
import { noteOf } from './add-evidence.ts';

export type Step = 'mitigate' | 'close' | 'reopen';

const STEPS: Record<Step, { status: Status; milestone: Milestone; times(now: string): Partial<Meta> }> = {
  mitigate: { status: 'mitigated', milestone: 'mitigated', times: (now) => ({ mitigated_at: now }) },
  close: { status: 'closed', milestone: 'closed', times: (now) => ({ closed_at: now }) },
  reopen: { status: 'open', milestone: 'reopened', times: () => ({ mitigated_at: null, closed_at: null }) },
};

export async function changeStatus(host: Host, meta: Meta, step: Step, note = ''): Promise<Meta> {
  const { status, milestone } = STEPS[step];
  const source = `aic rca ${step}`;
  if (step === 'mitigate') await rememberCommands(host, meta);
  if (step === 'close') await keepSurroundings(host, meta);

  return changeIncident(host, meta.id, async (change) => {
    const before = change.meta;
    if (before.status === status) {
      host.log.warn(`${meta.id} was already ${status}, and keeps its times.`);
      if (note.trim() === '') return before;
      await change.append(noteOf(note, source));
      return change.save();
    }
    if (before.status === 'closed' && step === 'mitigate') {
      throw new AicError('rca.closed', `${meta.id} is closed.`, { hint: `Run \`aic rca reopen ${meta.id}\` first.` });
    }
    const title = `incident ${milestone}`;
    await change.append({ kind: 'lifecycle', title, source, body: note.trim(), tags: [milestone] });
    return change.save({ status, ...STEPS[step].times(change.now) });
  });
}
