import { isOn } from '@aic/engine/config/switches';
import { explainOffline } from '@aic/engine/explain/explain-offline';
import type { Explanation } from '@aic/engine/explain/explanation';
import { succeeded, type Failure } from '@aic/engine/explain/failure';
import type { Inquiry } from '@aic/engine/explain/model/prompt';
import type { Model } from '@aic/engine/llm/model';
import type { Services } from '@aic/engine/registry/services';
import { AicError, isAicError } from '@aic/plugin-sdk';
import { printError } from '../startup/report-error.ts';
import { notice } from '../ui/notices.ts';
import { styleFor, type Style } from '@aic/plugin-sdk/terminal/style';
import { FixHistory } from './fix-history.ts';
import { renderEvidence, renderFixes, renderHeading, renderOffline } from './render-explanation.ts';

export interface ExplainSettings {
  /** Undefined with no provider, or under `--offline`. */
  model: Model | undefined;
  useCache: boolean;
  /** Where a person reads the answer; undefined for `--json`. */
  output: NodeJS.WriteStream | undefined;
}

/** Explains one command to the user: by a rule, else by the model, else by the digest. */
export class Explaining {
  readonly #services: Services;
  readonly #settings: ExplainSettings;
  readonly #style: Style;
  /** Whether a model was asked and gave no answer. */
  modelFailed = false;

  constructor(services: Services, settings: ExplainSettings) {
    this.#services = services;
    this.#settings = settings;
    this.#style = styleFor(settings.output ?? {});
  }

  /** Shows the explanation, and keeps it for `aic fix`. */
  async explain(failure: Failure, question?: string): Promise<Explanation> {
    const { record, digest } = failure;
    const history = await FixHistory.open(this.#services, failure);
    const failedFixes = history.failedFixes;

    this.#print(
      renderHeading(
        { ...record, command: record.command && this.#services.redactor.hideSecrets(record.command) },
        this.#style,
      ),
    );
    const offline = await explainOffline(this.#services, failure);
    // A rule whose every fix has failed was not the answer.
    const ruleHolds =
      offline.source === 'rule' && (offline.fixes.length === 0 || history.withoutFailed(offline).fixes.length > 0);
    const needsModel = question !== undefined || (!ruleHolds && !succeeded(record) && digest.lines.length > 0);
    this.#services.debug(
      `output_bytes=${digest.totalBytes} rule=${offline.ruleId ?? 'none'} needs_model=${String(needsModel)}`,
    );
    const answered = needsModel ? await this.#tryModel({ failure, question, failedFixes }) : undefined;

    const explanation = history.withoutFailed(answered ?? offline);
    if (!answered)
      this.#print([...renderOffline(explanation, this.#style), ...this.#caveat(failure, explanation, question)]);
    for (const fix of failedFixes) notice(`Not offered again, because it failed: ${fix}`);
    history.keep(explanation);
    return explanation;
  }

  /** Asks the model whatever the rules say. */
  async ask(inquiry: Inquiry): Promise<Explanation> {
    const { model, useCache, output } = this.#settings;
    if (!model) throw noProvider();
    const { showModelAnswer } = await import('./show-model-answer.ts');
    const streams = output?.isTTY === true && !isOn(this.#services.env, 'AIC_NO_STREAM');
    const explanation = await showModelAnswer(this.#services, model, inquiry, { useCache, output, streams });
    this.#services.debug(`provider=${model.provider} model=${model.model} source=${explanation.source}`);
    const dangerous = explanation.fixes.filter(({ tier }) => tier === 'dangerous');
    this.#print([...renderEvidence(explanation.evidence, this.#style), ...renderFixes(dangerous, this.#style)]);
    if (output && explanation.source === 'cache')
      notice(styleFor(process.stderr).dim('From the cache. --no-cache asks again.'));
    return explanation;
  }

  get provider(): string | undefined {
    return this.#settings.model?.provider;
  }

  get hasModel(): boolean {
    return this.#settings.model !== undefined;
  }

  async #tryModel(inquiry: Inquiry): Promise<Explanation | undefined> {
    if (!this.hasModel) return undefined;
    try {
      return await this.ask(inquiry);
    } catch (error) {
      if (!isAicError(error)) throw error;
      this.modelFailed = true;
      printError(error);
      return undefined;
    }
  }

  #caveat({ record, digest }: Failure, { source }: Explanation, question: string | undefined): string[] {
    if (question !== undefined && !this.hasModel)
      this.#services.warn('Only a model can answer the question, and none was asked. "aic config" sets one up.');
    if (source === 'rule' || succeeded(record)) return [];
    if (record.capture_quality === 'MetadataOnly')
      return ['', '"aic capture-last" runs it again to get the output, after asking.'];
    if (digest.lines.length === 0) return [];
    const setUp = this.#services.config.llm?.providers ? '' : ' For a diagnosis, set up a model: aic config';
    return ['', this.#style.dim(`No rule knows this failure, so this is only a digest of the output.${setUp}`)];
  }

  #print(lines: string[]): void {
    this.#settings.output?.write(lines.map((line) => `${line}\n`).join(''));
  }
}

export function noProvider(): AicError {
  return new AicError('llm.no-provider', 'That takes a model, and no provider is configured.', {
    hint: 'Set one up with "aic config". "aic --help" lists what works without one.',
  });
}
