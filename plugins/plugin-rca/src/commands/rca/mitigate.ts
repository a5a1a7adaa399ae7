import { StepCommand } from '../../terminal/step-command.ts';

export class RcaMitigate extends StepCommand {
  static override summary = 'Record that the impact is over, though the cause may remain.';
  protected readonly step = 'mitigate';
}
