import type { Diagnosis } from '@aic/engine/diagnostics/diagnose';
import { reportOf, runDiagnosis, type Onlooker } from '@aic/engine/diagnostics/run-diagnosis';
import { AicError, type DiagnoseRequest } from '@aic/plugin-sdk';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { wordsOf } from '@aic/plugin-sdk/terminal/words';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { renderAnalysis, renderDiagnosis } from '../diagnose/render-diagnosis.ts';
import { providerFlag } from '../flags.ts';
import { notice } from '../ui/notices.ts';

const FAIL_ON_EXIT = 3;

interface Outcome {
  diagnosis: Diagnosis;
  failed: boolean;
}

export class Diagnose extends CoreCommand<Outcome> {
  static override summary = 'Find what is wrong with this host, and who is responsible.';
  static override description =
    "With no symptom it checks everything. A symptom, in words or as an alert's name, ranks the findings and adds deeper probes.";
  static override usage = 'diagnose [SYMPTOM...]';
  static override examples = [
    '<%= config.bin %> diagnose',
    '<%= config.bin %> diagnose the api is slow --since 10m',
    '<%= config.bin %> diagnose DiskUsageHigh --bundle --fail-on crit --json',
    '<%= config.bin %> diagnose --fleet',
  ];
  static override strict = false;
  static override flags = {
    'no-analyze': Flags.boolean({ description: 'Ask no model, even if one is configured.' }),
    bundle: Flags.boolean({ description: 'Save the findings and the evidence, redacted, in ~/.aic/bundles.' }),
    name: Flags.string({
      description: "The label in the bundle's file name. It implies --bundle.",
      helpValue: 'LABEL',
    }),
    since: Flags.string({
      description: 'Ignore events before this time: RFC 3339, HH:MM or a duration ago.',
      helpValue: 'TIME',
      default: '1h',
    }),
    'fail-on': Flags.option({
      description: `Exit with ${FAIL_ON_EXIT} if a finding is at least this severe.`,
      options: ['warn', 'crit'] as const,
    })(),
    host: Flags.string({
      description: 'Diagnose another host, from its node-exporter metrics in Prometheus.',
      helpValue: 'NAME',
      exclusive: ['fleet'],
    }),
    fleet: Flags.boolean({ description: 'Diagnose every host in Prometheus, and group those that share a fault.' }),
    provider: providerFlag,
  };

  protected async execute(): Promise<Outcome> {
    const parsed = await this.parse(Diagnose);
    const { flags } = parsed;
    const diagnosis = await untilInterrupted((signal) =>
      this.#diagnose(
        flags,
        {
          symptom: wordsOf(parsed).join(' '),
          since: flags.since,
          analyze: !flags['no-analyze'],
          provider: flags.provider,
          bundle: flags.name ?? flags.bundle,
          signal,
        },
        {
          during: withProgress,
          found: (found) => {
            if (!this.jsonEnabled()) this.print(...renderDiagnosis(found, process.stdout));
          },
        },
      ),
    );
    if (diagnosis.bundle !== null) notice(`Bundle: ${diagnosis.bundle}`);
    const level = flags['fail-on'];
    return { diagnosis, failed: diagnosis.findings.some(({ severity }) => level === 'warn' || severity === level) };
  }

  protected render({ diagnosis: { analysis } }: Outcome): void {
    if (analysis !== null) this.print(...renderAnalysis(analysis, process.stdout));
  }

  protected override toDocument({ diagnosis }: Outcome): unknown {
    return { schema_version: 1, diagnosis: reportOf(diagnosis) };
  }

  protected override exitCodeOf({ failed }: Outcome): number {
    return failed ? FAIL_ON_EXIT : 0;
  }

  async #diagnose(
    { host, fleet }: { host?: string; fleet?: boolean },
    request: DiagnoseRequest,
    onlooker: Onlooker,
  ): Promise<Diagnosis> {
    if (host === undefined && !fleet) return runDiagnosis(this.engine, request, onlooker);
    if (host?.trim() === '') {
      throw new AicError('usage', '--host needs a name.', { hint: 'Leave it out to look at this host.', exitCode: 2 });
    }
    const { runRemoteDiagnosis } = await import('@aic/engine/diagnostics/remote/diagnose-remote');
    const { createHost } = await import('@aic/engine/host/create-host');
    return runRemoteDiagnosis(this.engine, createHost(this.engine), { ...request, host, preferSource: true }, onlooker);
  }
}
