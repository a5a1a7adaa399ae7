import { VerdictCommand } from '../../../terminal/verdict-command.ts';

export class HypothesisConfirm extends VerdictCommand {
  static override summary = 'Settle on a hypothesis as the cause.';
  protected readonly verdict = 'confirm';
}
