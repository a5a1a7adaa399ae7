import { parseTime } from '@aic/engine/config/durations';
import { isOn } from '@aic/engine/config/switches';
import { systemReason } from '@aic/engine/config/system-error';
import { diagnose, type Diagnosis } from '@aic/engine/diagnostics/diagnose';
import { writeBundle } from '@aic/engine/diagnostics/report/bundle';
import { openModel } from '@aic/engine/llm/open-model';
import { AicError } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { renderAnalysis, renderDiagnosis } from '../diagnose/render-diagnosis.ts';
import { providerFlag } from '../flags.ts';
import { untilInterrupted } from '../ui/interrupt.ts';
import { notice } from '../ui/notices.ts';
import { withProgress } from '../ui/progress.ts';

const FAIL_ON_EXIT = 3;

interface Outcome {
  diagnosis: Diagnosis;
  bundle: string | null;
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
  ];
  static override strict = false;
  static override flags = {
    'no-analyze': Flags.boolean({ description: 'Ask no model, even if one is configured.' }),
    bundle: Flags.boolean({ description: 'Save the findings and the evidence, redacted, in ~/.aic/bundles.' }),
    name: Flags.string({ description: "The label in the bundle's file name.", helpValue: 'LABEL' }),
    since: Flags.string({
      description: 'Ignore events before this time: RFC 3339, HH:MM or a duration ago.',
      helpValue: 'TIME',
      default: '1h',
    }),
    'fail-on': Flags.option({
      description: `Exit with ${FAIL_ON_EXIT} if a finding is at least this severe.`,
      options: ['warn', 'crit'] as const,
    })(),
    provider: providerFlag,
  };

  protected async execute(): Promise<Outcome> {
    const { argv, flags } = await this.parse(Diagnose);
    const sinceSecs = secondsSince(flags.since);
    const { engine } = this;
    const analysed = !flags['no-analyze'] && !isOn(engine.env, 'AIC_LOCAL_NO_ANALYZE');
    // A name given on the command line is checked first. A fault in the config must not cost the findings.
    if (analysed && flags.provider !== undefined) openModel(engine, flags.provider);

    const diagnosis = await untilInterrupted(async (signal) => {
      const found = await withProgress('Looking', diagnose(engine, { symptom: argv.join(' '), sinceSecs, signal }));
      // The findings are not kept waiting for a model.
      if (!this.jsonEnabled()) this.print(...renderDiagnosis(found, process.stdout));
      if (!analysed) return found;
      const { analyse } = await import('@aic/engine/diagnostics/report/analyse');
      return {
        ...found,
        analysis: await withProgress('Asking the model', analyse(engine, found, { provider: flags.provider, signal })),
      };
    });

    const bundle = flags.bundle ? await this.#saveBundle(diagnosis, flags.name) : null;
    const { symptom, findings, analysis } = diagnosis;
    await engine.audit.tryRecord('headless_diagnose', {
      symptom,
      findings: findings.map(({ rule_id, severity, subject }) => ({ rule_id, severity, subject })),
      analyzed: analysis !== null,
      bundle,
    });
    const level = flags['fail-on'];
    return { diagnosis, bundle, failed: findings.some(({ severity }) => level === 'warn' || severity === level) };
  }

  protected render({ diagnosis: { analysis } }: Outcome): void {
    if (analysis !== null) this.print(...renderAnalysis(analysis, process.stdout));
  }

  protected override toDocument({ diagnosis, bundle }: Outcome): unknown {
    const { host, symptom, evidence, analysis, findings } = diagnosis;
    const probes = diagnosis.probes.map(({ id, status, duration_ms, detail }) => ({ id, status, duration_ms, detail }));
    return {
      schema_version: 1,
      diagnosis: { host, symptom, evidence, analysis, auto_findings: findings, probes, bundle },
    };
  }

  protected override exitCodeOf({ failed }: Outcome): number {
    return failed ? FAIL_ON_EXIT : 0;
  }

  /** The disk that it is meant for may be the one that is full. */
  async #saveBundle(diagnosis: Diagnosis, name: string | undefined): Promise<string | null> {
    try {
      const file = await writeBundle(this.engine, diagnosis, name);
      notice(`Bundle: ${file}`);
      return file;
    } catch (error) {
      this.engine.warn(`The bundle could not be saved in ${this.engine.paths.data}: ${systemReason(error)}.`);
      return null;
    }
  }
}

function secondsSince(typed: string): number {
  const now = new Date();
  // A duration may reach back further than a date can.
  const secs = (now.getTime() - (parseTime(typed, now).getTime() || 0)) / 1000;
  if (secs >= 0) return secs;
  throw new AicError('usage.time', `--since ${typed} is in the future.`, {
    hint: 'Give a time that has passed, or a duration such as 10m.',
    exitCode: 2,
  });
}
