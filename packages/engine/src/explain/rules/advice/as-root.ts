import type { Failure, ProposedFix, ShellText } from '@aic/plugin-sdk';

/** A step that needs root: as it is for root, under sudo for others, and undefined where there is no sudo. */
export function asRoot({ machine }: Failure, step: ShellText): ShellText {
  if (machine.uid === 0 || step === undefined) return step;
  return machine.which('sudo') === undefined ? undefined : `sudo ${step}`;
}

/** The same line with the failed command under sudo. */
export function sudoFix(failure: Failure): ProposedFix[] {
  const { command, machine, replace, sh } = failure;
  if (!command || command.elevated || machine.uid === 0) return [];
  const whole = { start: (command.assignments[0] ?? command).start, end: command.end };
  return [{ command: replace(whole, asRoot(failure, sh`${whole}`)), why: 'Run it as root.' }];
}
