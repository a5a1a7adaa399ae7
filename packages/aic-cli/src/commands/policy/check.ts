import { once } from 'node:events';
import type { Context } from '@aic/engine/config/context';
import { classify, MAX_LINE_LENGTH } from '@aic/engine/policy/classify';
import type { Verdict } from '@aic/engine/policy/verdict';
import { workspaceConfig } from '@aic/engine/policy/workspace-config';
import { escapeText, escapeWord } from '@aic/engine/tools/approval';
import { AicError } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { splitOffCommand } from '@aic/plugin-sdk/terminal/words';

const COLOURS = { safe: 'green', confirm: 'yellow', dangerous: 'red', unknown: 'red' } as const;

export class PolicyCheck extends CoreCommand<Verdict> {
  static override summary = 'Classify a command line without running it.';
  static override description = 'The tier is safe, confirm, dangerous or unknown. The exit code is 0 for each of them.';
  static override usage = 'policy check [--json] -- LINE';
  static override examples = [
    "aic policy check -- 'ps aux --sort=-rss | head'",
    'aic policy check --stdin < lines.txt',
  ];
  static override strict = false;
  static override flags = {
    stdin: Flags.boolean({
      default: false,
      description: 'Classify each line of stdin, and print a line of JSON for it.',
    }),
  };

  #words: string[] = [];

  override async run(): Promise<void> {
    [this.argv, this.#words] = splitOffCommand(this.argv, PolicyCheck.flags);
    // A script may well put our own flag last. Among several words it would belong to the command.
    if (this.#words.length === 2 && this.#words[1] === '--json' && this.#words[0]?.includes(' '))
      this.argv.push(...this.#words.splice(1));
    const { flags } = await this.parse(PolicyCheck);
    const hasLine = this.#words.length > 0;
    if (flags.stdin === hasLine) {
      throw new AicError(
        'usage.no-command',
        flags.stdin ? 'There is both a line and --stdin.' : 'There is no line to classify.',
        {
          hint: "Write one after --, as in: aic policy check -- 'df -h'. Or pipe lines to: aic policy check --stdin",
          exitCode: 2,
        },
      );
    }
    await (flags.stdin ? this.#checkInput() : super.run());
  }

  protected execute(): Promise<Verdict> {
    return Promise.resolve(classify(lineOf(this.#words), this.#context()));
  }

  protected render({ tier, reason, ruleId, pipelines }: Verdict): void {
    const style = styleFor(process.stdout);
    this.print(
      `${style[COLOURS[tier]](tier)}: ${escapeText(reason)}${ruleId ? style.dim(` [${escapeText(ruleId)}]`) : ''}`,
    );
    if (tier === 'dangerous' || tier === 'unknown') return;
    for (const { argv, grants, unconfined } of pipelines.flatMap(({ stages }) => stages)) {
      const how = unconfined ? 'unconfined' : ['confined', ...grants].join(' + ');
      this.print(`  ${argv.map(escapeWord).join(' ')}  ${style.dim(`(${how})`)}`);
    }
  }

  protected override toDocument({ tier, reason, ruleId, pipelines }: Verdict): unknown {
    const stages = pipelines
      .flatMap((pipeline) => pipeline.stages)
      .map(({ argv, grants, unconfined }) => ({ argv, grants, unconfined }));
    return { schema_version: 1, tier, reason, rule_id: ruleId, stages };
  }

  #context(): Context {
    return { ...this.engine, config: workspaceConfig(this.engine) };
  }

  async #checkInput(): Promise<void> {
    const context = this.#context();
    for await (const line of linesOf(process.stdin)) {
      const answer = `${JSON.stringify(this.toDocument(classify(line, context)))}\n`;
      if (!process.stdout.write(answer)) await once(process.stdout, 'drain');
    }
  }
}

/** Several arguments are joined. One that holds a space must have been quoted, and is quoted again. */
function lineOf(words: string[]): string {
  if (words.length === 1) return words.join('');
  return words.map((word) => (/^$|\s/.test(word) ? `'${word.replaceAll("'", String.raw`'\''`)}'` : word)).join(' ');
}

/** Unlike readline it ends a line only at a newline, and keeps no more of an endless one than shows it to be too long. */
async function* linesOf(input: NodeJS.ReadStream): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let pending = '';
  for await (const chunk of input) {
    const lines = (pending + decoder.decode(chunk as Buffer, { stream: true })).split('\n');
    pending = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH + 2);
    for (const line of lines) yield line.replace(/\r$/, '');
  }
  if (pending !== '') yield pending;
}
