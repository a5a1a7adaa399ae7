import { StepCommand } from '../../terminal/step-command.ts';

export class RcaReopen extends StepCommand {
  static override summary = 'Open a mitigated or closed incident again.';
  protected readonly step = 'reopen';
}
