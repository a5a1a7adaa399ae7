import { collectFacts } from '@aic/engine/diagnostics/collect/collect-facts';
import type { ProbeResult } from '@aic/engine/diagnostics/collect/probe-result';
import { presentableFacts, presentableResult } from '@aic/engine/diagnostics/report/presentable';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { saveProbeGrant } from '@aic/engine/effects/probe-grants';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Args } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { confirm } from '../../ui/terminal.ts';

export class ProbesRun extends CoreCommand<ProbeResult> {
  static override summary = 'Run one probe, and show what it found.';
  static override description =
    "It exits with 1 if the probe could not look. It asks for the one-time grant that a plugin's program needs.";
  static override examples = ['<%= config.bin %> probes run disk', '<%= config.bin %> probes run ports --json'];
  static override args = {
    id: Args.string({ description: 'From aic probes list.', required: true, ignoreStdin: true }),
  };

  protected async execute(): Promise<ProbeResult> {
    const { args } = await this.parse(ProbesRun);
    for (;;) {
      const results = await untilInterrupted((signal) =>
        withProgress('Looking', collectFacts(this.engine, { ids: [args.id], signal })),
      );
      const result = results[0] as ProbeResult;
      if (!(await this.#obtainGrant(result))) return presentableResult(this.engine, result);
    }
  }

  protected render({ id, status, detail, lines }: ProbeResult): void {
    if (status !== 'ok') this.print(`${id} could not look (${status}): ${detail ?? ''}`);
    else this.print(...(lines.length > 0 ? lines : ['Nothing to report.']), ...(detail ? [`Not seen: ${detail}`] : []));
  }

  protected override toDocument({ id, plugin, status, duration_ms, detail, lines, facts }: ProbeResult): unknown {
    const probe = { id, plugin, status, duration_ms, detail, lines, facts: presentableFacts(this.engine, facts) };
    return { schema_version: 1, probe };
  }

  protected override exitCodeOf({ status }: ProbeResult): number {
    return status === 'ok' ? 0 : 1;
  }

  async #obtainGrant({ plugin, ungranted: argv }: ProbeResult): Promise<boolean> {
    if (plugin === null || !argv) return false;
    const line = argv.map(shellWord).join(' ');
    if (!(await confirm(`Let ${plugin} run this, unconfined, whenever it probes?  ${line}`))) return false;
    await saveProbeGrant(this.engine, { plugin, argv });
    return true;
  }
}
