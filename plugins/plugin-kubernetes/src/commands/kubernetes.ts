import { AicCommand } from '@aic/plugin-sdk/command';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Flags } from '@oclif/core';
import { scopeFlags } from '../flags.ts';
import { inspect, renderInspection, type Inspection } from '../inspect.ts';

const FAIL_ON_EXIT = 3;

interface Outcome {
  inspection: Inspection;
  failed: boolean;
}

export class Kubernetes extends AicCommand<Outcome> {
  static override summary = 'Find what is wrong in a Kubernetes cluster.';
  static override description =
    'It reads through kubectl, changes nothing, and never reads a Secret. It exits with 1 if it could not look.';
  static override examples = [
    '<%= config.bin %> kubernetes',
    '<%= config.bin %> kubernetes --context prod -n shop',
    '<%= config.bin %> kubernetes -A --fail-on crit --json',
  ];
  static override flags = {
    ...scopeFlags,
    'fail-on': Flags.option({
      description: `Exit with ${FAIL_ON_EXIT} if a finding is at least this severe.`,
      options: ['warn', 'crit'] as const,
    })(),
  };

  protected async execute(): Promise<Outcome> {
    const { flags } = await this.parse(Kubernetes);
    const host = await this.host();
    const inspection = await untilInterrupted((signal) => withProgress('Looking', inspect(host, flags, signal)));
    const level = flags['fail-on'];
    return { inspection, failed: inspection.findings.some(({ severity }) => level === 'warn' || severity === level) };
  }

  protected render({ inspection }: Outcome): void {
    process.stdout.write(`${renderInspection(inspection, process.stdout).join('\n')}\n`);
  }

  protected override toDocument({ inspection }: Outcome): unknown {
    return { schema_version: 1, ...inspection };
  }

  protected override exitCodeOf({ failed }: Outcome): number {
    return failed ? FAIL_ON_EXIT : 0;
  }
}
