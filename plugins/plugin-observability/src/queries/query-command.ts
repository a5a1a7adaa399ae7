import { isAicError, type Host } from '@aic/plugin-sdk';
import { AicCommand } from '@aic/plugin-sdk/command';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import type { BackendType } from '../backends/backend.ts';
import type { Answer } from './answer.ts';
import { documentOf } from './document.ts';
import { forPeople, type View } from './for-people.ts';
import { keepIfAsked, keepingRemarks, type Keeping } from './keep.ts';
import type { Question } from './question.ts';

/** A query with its flags, as a person types it. */
export interface TypedQuery extends Question, View {
  keep?: boolean;
  incident?: string;
}

export interface Outcome {
  host: Host;
  answer: Answer;
  view: View;
  kept: Keeping | undefined;
}

/** What `aic metrics` and `aic logs` share. */
export abstract class QueryCommand extends AicCommand<Outcome> {
  protected async ask(types: readonly BackendType[], typed: TypedQuery): Promise<Outcome> {
    const [host, { ask }] = await Promise.all([this.host(), import('./ask.ts')]);
    const answer = await untilInterrupted((signal) => withProgress('Asking', ask(host, types, typed, signal)));
    const kept = await keepIfAsked(host, answer, { ...typed, source: `aic ${this.id ?? ''}` });
    return { host, answer, view: typed, kept };
  }

  protected render({ host, answer, view, kept }: Outcome): void {
    const { rows, remarks } = forPeople(host, answer, view);
    const { dim } = styleFor(process.stderr);
    process.stdout.write(rows.map((row) => `${row}\n`).join(''));
    process.stderr.write([...remarks, ...keepingRemarks(kept)].map((line) => `${dim(line)}\n`).join(''));
  }

  protected override toDocument({ host, answer, view, kept }: Outcome): unknown {
    if (isAicError(kept)) host.log.warn(keepingRemarks(kept).join());
    const evidence = kept && !isAicError(kept) ? { incident: kept.incidentId, id: kept.evidenceId } : null;
    return { ...documentOf(host, answer, view.limit), evidence };
  }

  protected override exitCodeOf({ kept }: Outcome): number {
    return isAicError(kept) ? 1 : 0;
  }
}
