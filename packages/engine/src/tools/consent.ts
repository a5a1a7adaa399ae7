import type { Action } from './action.ts';
import { escapeText, type Approver } from './approval.ts';
import type { Budget } from './budget.ts';

export type Decision = { approved: boolean } | { status: 'denied' | 'limit'; reason: string };

/** Decides whether an action may go on, asking the user one question at a time. */
export class Consent {
  readonly #approve: Approver | undefined;
  readonly #budget: Budget;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(approve: Approver | undefined, budget: Budget) {
    this.#approve = approve;
    this.#budget = budget;
  }

  decide(tool: string, action: Action, signal: AbortSignal): Promise<Decision> {
    if (!action.changes && action.reasonsToAsk().length === 0) return Promise.resolve({ approved: false });
    const decision = this.#queue.then(() => this.#decideInTurn(tool, action, signal));
    this.#queue = decision.catch(() => undefined);
    return decision;
  }

  async #decideInTurn(tool: string, action: Action, signal: AbortSignal): Promise<Decision> {
    const limit = action.changes ? this.#budget.outOfChanges() : undefined;
    if (limit) return { status: 'limit', reason: `${limit} Tell the user what is left to do.` };

    const reasons = action.reasonsToAsk();
    if (reasons.length > 0) {
      const approve = this.#approve;
      if (!approve) return denied(`It needs the user's yes, and there is no terminal to ask on. ${reasons.join(' ')}`);
      const request = { tool: escapeText(tool), details: action.describe(), reasons: reasons.map(escapeText) };
      // A question that was interrupted is a no, which is audited like any other.
      const yes =
        !signal.aborted && (await this.#budget.offTheClock(() => approve(request, signal)).catch(() => false));
      if (!yes) return denied('The user said no. Do not try to reach the same end another way.');
      await action.accept();
    }
    if (action.changes) this.#budget.countChange();
    return { approved: reasons.length > 0 };
  }
}

function denied(reason: string): Decision {
  return { status: 'denied', reason };
}
