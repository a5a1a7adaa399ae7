import { VerdictCommand } from '../../../terminal/verdict-command.ts';

export class HypothesisReject extends VerdictCommand {
  static override summary = 'Rule a hypothesis out.';
  protected readonly verdict = 'reject';
}
