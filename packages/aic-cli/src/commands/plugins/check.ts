import { resolve } from 'node:path';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { Args } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { inspectApart, type Inspection } from '../../plugins/check/inspect-apart.ts';

interface Verdict extends Inspection {
  schema_version: 1;
  root: string;
  ok: boolean;
}

export class PluginsCheck extends CoreCommand<Verdict> {
  static override summary = "Check a plugin's folder against the contract.";
  static override description =
    "It runs the plugin's code: it loads every definition, and tries each rule on its examples. Exits with 1 on a problem.";
  static override args = { dir: Args.string({ description: "The plugin's folder.", default: '.', ignoreStdin: true }) };

  protected async execute(): Promise<Verdict> {
    const { args } = await this.parse(PluginsCheck);
    const root = resolve(this.engine.cwd, args.dir);
    const inspection = await untilInterrupted((signal) =>
      withProgress('Checking', inspectApart(this.engine, root, 'check', signal)),
    );
    return { schema_version: 1, root, ok: inspection.problems.length === 0, ...inspection };
  }

  protected render({ root, ok, contributions, problems }: Verdict): void {
    const inWords = (kind: string): string => kind.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    this.print(
      ...formatTable(Object.entries(contributions).map(([kind, ids]) => [inWords(kind), ids.join(', ')])),
      ok ? `${root} keeps the contract.` : `${root} does not keep the contract:`,
      ...problems.map((problem) => `  - ${stripEscapes(problem)}`),
    );
  }

  protected override exitCodeOf({ ok }: Verdict): number {
    return ok ? 0 : 1;
  }
}
