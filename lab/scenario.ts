import type { ProbeStatus } from '@aic/plugin-sdk';

export interface ExpectedFinding {
  rule: string;
  /** The culprit's name. Of a process that the script started, the pid must be right too. */
  culprit: string;
  /** Part of the message or the next step. */
  says?: string;
}

export interface Scenario {
  name: string;
  /** Bash, with the functions of `box/tools.sh`. It returns once the fault is in place. */
  make: string;
  init?: 'systemd';
  symptom?: string;
  /** Root unless given. */
  user?: 'alice';
  /** Every finding. With a symptom, the first must come first. None for a healthy control. */
  finds: ExpectedFinding[];
  /** Probes that must end so. */
  probes?: Record<string, ProbeStatus>;
}
