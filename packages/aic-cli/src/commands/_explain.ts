import { openModel } from '@aic/engine/llm/open-model';
import type { Explanation } from '@aic/engine/explain/explanation';
import { succeeded, type Failure } from '@aic/engine/explain/failure';
import { AicError } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import type { DryRun } from '../explain/dry-run.ts';
import { explainDocument } from '../explain/explain-document.ts';
import { Explaining } from '../explain/explaining.ts';
import { lastFailure, nothingToExplain } from '../explain/last-failure.ts';
import { readFileInput, readPipedInput } from '../explain/read-input.ts';
import { providerFlag, recordFlag, sessionFlag } from '../flags.ts';
import { wordsOf } from '@aic/plugin-sdk/terminal/words';

type Result =
  | { preview: DryRun }
  | { chatted: true }
  | { failure: Failure | undefined; explanation: Explanation; explaining: Explaining };

/** Bare `aic`. */
export class Explain extends CoreCommand<Result> {
  static override hidden = true;
  static override strict = false;
  static override summary = "Explain a failure: this terminal's last command, piped output, or a log file.";
  static override examples = [
    'aic',
    '$ npm test 2>&1 | aic',
    'aic --file ci.log',
    'aic --file ci.log which step was slow',
  ];
  static override flags = {
    file: Flags.string({
      char: 'f',
      description: 'Explain the output in this file.',
      helpValue: 'FILE',
      exclusive: ['record', 'session'],
    }),
    record: recordFlag,
    session: sessionFlag,
    provider: providerFlag,
    offline: Flags.boolean({ description: 'Ask no model.' }),
    'no-cache': Flags.boolean({ description: 'Ask the model even if it has answered this before.' }),
    'dry-run': Flags.boolean({ description: 'Show the request, its tokens and its cost, and send nothing.' }),
  };

  protected async execute(): Promise<Result> {
    const parsed = await this.parse(Explain);
    const { flags } = parsed;
    const { engine } = this;
    const question = wordsOf(parsed).join(' ').trim() || undefined;
    const model = flags.offline && !flags['dry-run'] ? undefined : openModel(engine, flags.provider);
    const failure = await this.#readInput(flags);

    if (flags['dry-run']) {
      if (!failure && !question) throw nothingToExplain();
      return {
        preview: await (await import('../explain/dry-run.ts')).previewRequest(engine, model, { failure, question }),
      };
    }
    const isWatched = process.stdin.isTTY && process.stdout.isTTY && !flags.json;
    if (failure && succeeded(failure.record) && isWatched && !question && !flags.offline) {
      await (await import('../chat/chat-about.ts')).chatAbout(engine, failure, { provider: flags.provider });
      return { chatted: true };
    }
    const explaining = new Explaining(engine, {
      model,
      useCache: !flags['no-cache'],
      output: flags.json ? undefined : process.stdout,
    });
    if (!failure && !question) throw nothingToExplain();
    if (!failure && flags.offline) throw questionWhileOffline();
    const explanation = await (failure ? explaining.explain(failure, question) : explaining.ask({ question }));
    return { failure, explanation, explaining };
  }

  protected async render(result: Result): Promise<void> {
    if ('chatted' in result) return;
    if ('preview' in result) {
      this.print(...(await import('../explain/dry-run.ts')).renderDryRun(result.preview));
      return;
    }
    // The explanation was shown as it came. What is left is the offer.
    const { failure, explanation, explaining } = result;
    if (!failure || explanation.fixes.length === 0) return;
    await (await import('../explain/offer-fix.ts')).offerFix(this.engine, { failure, explanation, explaining });
  }

  protected override toDocument(result: Result): unknown {
    if ('preview' in result) return result.preview;
    return 'explaining' in result && explainDocument(this.engine.redactor, result.failure?.record, result.explanation);
  }

  protected override exitCodeOf(result: Result): number {
    return 'explaining' in result && result.explaining.modelFailed ? 1 : 0;
  }

  async #readInput({
    file,
    record,
    session,
  }: {
    file?: string;
    record?: string;
    session?: string;
  }): Promise<Failure | undefined> {
    if (file !== undefined) return readFileInput(this.engine, file);
    const piped = record === undefined && session === undefined ? await readPipedInput(this.engine) : undefined;
    return piped ?? (await lastFailure(this.engine, { record, session }))?.failure;
  }
}

function questionWhileOffline(): AicError {
  return new AicError('llm.no-provider', 'A question takes a model, and --offline forbids asking one.', {
    hint: 'Leave --offline out. "aic --help" lists what works without a model.',
  });
}
