import { StepCommand } from '../../terminal/step-command.ts';

export class RcaClose extends StepCommand {
  static override summary = 'Close an incident.';
  protected readonly step = 'close';
}
