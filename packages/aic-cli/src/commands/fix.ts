import { isOn } from '@aic/engine/config/switches';
import type { Explanation } from '@aic/engine/explain/explanation';
import { rateFixes } from '@aic/engine/explain/rate-fixes';
import { openModel } from '@aic/engine/llm/open-model';
import { AicError, type CommandRecord } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { explainDocument } from '../explain/explain-document.ts';
import { Explaining } from '../explain/explaining.ts';
import { FixHistory } from '../explain/fix-history.ts';
import { lastFailure, nothingToExplain, type LastFailure } from '../explain/last-failure.ts';
import { isOfferable, offerFix } from '../explain/offer-fix.ts';
import { renderFixes } from '../explain/render-explanation.ts';
import { providerFlag, recordFlag, sessionFlag } from '../flags.ts';
import { styleFor } from '@aic/plugin-sdk/terminal/style';

interface Result {
  record: CommandRecord;
  explanation: Explanation;
  exitCode: number;
}

export class Fix extends CoreCommand<Result> {
  static override summary = "Offer to run the last explanation's fix.";
  static override description = 'Exits with the code of the fix, or 1 if none was run. --json goes with --dry-run.';
  static override flags = {
    yes: Flags.boolean({
      char: 'y',
      description: "Run without asking. Covers only a rule's fix that is not dangerous.",
    }),
    'dry-run': Flags.boolean({ description: 'Show the fix, and run nothing.' }),
    record: recordFlag,
    session: sessionFlag,
    provider: providerFlag,
  };

  protected async execute(): Promise<Result> {
    const { flags } = await this.parse(Fix);
    if (flags.json && !flags['dry-run']) {
      throw new AicError('usage', 'A fix prints what it likes, so --json needs --dry-run.', {
        hint: 'To list the fixes: aic fix --dry-run --json',
        exitCode: 2,
      });
    }
    const { engine } = this;
    const last = await lastFailure(engine, flags);
    if (!last) throw nothingToExplain();

    const model = flags['dry-run'] ? undefined : openModel(engine, flags.provider);
    const explaining = new Explaining(engine, {
      model,
      useCache: true,
      output: flags.json ? undefined : process.stdout,
    });
    const explanation = (await this.#showKept(last)) ?? (await explaining.explain(last.failure));
    if (explanation.fixes.length === 0) {
      throw new AicError('fix.none', 'There is no fix left to offer for the last command.', {
        hint: '"aic" shows what is known about it.',
      });
    }
    const { record } = last.failure;
    if (flags['dry-run']) return { record, explanation, exitCode: 0 };
    const exitCode = await offerFix(engine, { failure: last.failure, explanation, explaining, yes: flags.yes });
    if (exitCode === undefined && (flags.yes || !process.stderr.isTTY)) throw this.#notRun(explanation);
    return { record, explanation, exitCode: exitCode ?? 1 };
  }

  protected render(): void {
    // The fix was shown before it was offered.
  }

  protected override toDocument({ record, explanation }: Result): unknown {
    return explainDocument(this.engine.redactor, record, explanation);
  }

  protected override exitCodeOf({ exitCode }: Result): number {
    return exitCode;
  }

  async #showKept({ failure, explanation: kept }: LastFailure): Promise<Explanation | undefined> {
    if (!kept) return undefined;
    // Rated again, because the user's rules and the files may have changed since.
    const fixes = await rateFixes(this.engine, kept.fixes, failure.record.cwd);
    const explanation = (await FixHistory.open(this.engine, failure)).withoutFailed({ ...kept, fixes });
    if (!this.jsonEnabled()) this.print(...renderFixes(explanation.fixes, styleFor(process.stdout)).slice(1));
    return explanation;
  }

  #notRun({ source, fixes: [best] }: Explanation): AicError {
    const refusal = (reason: string, hint: string): AicError =>
      new AicError('fix.not-run', `The fix was not run: ${reason}.`, { hint });
    if (isOn(this.engine.env, 'AIC_NO_RUN')) return refusal('AIC_NO_RUN is set', 'Unset it, or type the fix yourself.');
    if (best?.tier === 'dangerous') return refusal('it is dangerous', 'Check it, and type it yourself if you mean it.');
    if (best && !isOfferable(best))
      return refusal('it held a secret, which aic does not keep', 'Type it with the secret in place.');
    if (source !== 'rule') return refusal("a model's fix needs a yes at a terminal", 'Run "aic fix" in a terminal.');
    return refusal('there is no terminal to ask on', 'Add --yes to run it unasked.');
  }
}
