import { socketOfSession } from '@aic/daemons/protocol/choose-session';
import { resolvePaths } from '@aic/engine/config/paths';
import type { Engine } from '@aic/engine/host/engine';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { runDoctor, type CheckReport } from '../doctor/run-doctor.ts';
import { usableConfig } from '../doctor/usable-config.ts';
import { providerFlag, sessionFlag } from '../flags.ts';
import { openEngine } from '../startup/open-engine.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { formatTable } from '@aic/plugin-sdk/terminal/table';

export class Doctor extends CoreCommand<CheckReport[]> {
  static override summary = "Check aic's own set-up, and say how to mend what is wrong.";
  static override description = 'Exits with 1 if a check fails. A warning is something optional or minor.';
  static override flags = {
    fix: Flags.boolean({ description: 'Repair what can be repaired without losing anything.' }),
    'probe-tools': Flags.boolean({ description: 'Make one small request, to see whether the model can call tools.' }),
    provider: providerFlag,
    session: sessionFlag,
  };

  protected async execute(): Promise<CheckReport[]> {
    const { fix, provider, session, 'probe-tools': probeTools } = (await this.parse(Doctor)).flags;
    const engine = this.#openEngine(provider);
    // An id that cannot be one is wrong usage, and no finding.
    if (session !== undefined) socketOfSession(engine.paths, session);
    try {
      return await withProgress('Checking', runDoctor(engine, { fix, session, probeTools }));
    } finally {
      await engine.close();
    }
  }

  protected render(checks: CheckReport[]): void {
    const style = styleFor(process.stdout);
    const labels = { pass: style.green('PASS'), warn: style.yellow('WARN'), fail: style.red('FAIL') };
    const rows = checks.flatMap(({ status, name, detail, fixed, fix_hint }) => [
      { label: labels[status], cells: [name, detail] },
      ...(fixed === null ? [] : [{ label: '    ', cells: ['', `fixed: ${fixed}`] }]),
      ...(fix_hint === null ? [] : [{ label: '    ', cells: ['', `→ ${fix_hint}`] }]),
    ]);
    const lines = formatTable(rows.map(({ cells }) => cells));
    const count = (wanted: string): number => checks.filter(({ status }) => status === wanted).length;
    this.print(
      ...rows.map(({ label }, index) => `${label}  ${lines[index] ?? ''}`),
      '',
      `${count('pass')} passed, ${count('warn')} warned, ${count('fail')} failed.`,
    );
  }

  protected override toDocument(checks: CheckReport[]): unknown {
    return { schema_version: 1, checks };
  }

  protected override exitCodeOf(checks: CheckReport[]): number {
    return checks.some(({ status }) => status === 'fail') ? 1 : 0;
  }

  #openEngine(provider: string | undefined): Engine {
    const config = usableConfig(resolvePaths(process.env, this.config.root)) ?? {};
    return openEngine(this.config, {
      config,
      env: { ...process.env, AIC_PROVIDER: provider ?? process.env.AIC_PROVIDER },
    });
  }
}
