import { VerdictCommand } from '../../../terminal/verdict-command.ts';

export class HypothesisRefute extends VerdictCommand {
  static override summary = 'Link evidence that speaks against a hypothesis.';
  protected readonly verdict = 'refute';
}
