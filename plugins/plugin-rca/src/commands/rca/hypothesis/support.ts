import { VerdictCommand } from '../../../terminal/verdict-command.ts';

export class HypothesisSupport extends VerdictCommand {
  static override summary = 'Link evidence that speaks for a hypothesis.';
  protected readonly verdict = 'support';
}
