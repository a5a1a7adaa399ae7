import type { Explanation } from '@aic/engine/explain/explanation';
import type { Failure } from '@aic/engine/explain/failure';
import { failureKey, recall, remember, type TriedFix } from '@aic/engine/explain/terminal-memory';
import type { Services } from '@aic/engine/registry/services';
import { recentRecords } from '../capture/find-record.ts';
import { terminalId } from '../capture/terminal-id.ts';

/** What this terminal has already tried against one failure. */
export class FixHistory {
  readonly #services: Services;
  readonly #failure: Failure;
  readonly #key: string;
  readonly #tried: TriedFix[];

  private constructor(services: Services, failure: Failure, tried: TriedFix[]) {
    this.#services = services;
    this.#failure = failure;
    this.#key = failureKey(failure);
    this.#tried = tried;
  }

  static async open(services: Services, failure: Failure): Promise<FixHistory> {
    const { tried } = recall(services, terminalId(services.env));
    return new FixHistory(services, failure, await withOutcomes(services, tried));
  }

  /** Those that failed for this failure, and the one whose own failure this is. */
  get failedFixes(): string[] {
    const failed = this.#tried.filter(({ exitCode }) => exitCode !== undefined && exitCode !== 0 && exitCode !== 130);
    const own = failed.filter(
      ({ failure, command }) => failure === this.#key || command === this.#failure.record.command,
    );
    return [...new Set(own.map(({ command }) => command))];
  }

  withoutFailed(explanation: Explanation): Explanation {
    const { redactor } = this.#services;
    return {
      ...explanation,
      fixes: explanation.fixes.filter(({ command }) => !this.failedFixes.includes(redactor.hideSecrets(command))),
    };
  }

  /** Makes this the terminal's last explanation. */
  keep(explanation: Explanation): void {
    remember(this.#services, terminalId(this.#services.env), {
      record: this.#failure.record,
      explanation,
      tried: this.#tried,
    });
  }

  /** With no exit code, the user's own shell is about to run it. */
  noteRun(explanation: Explanation, command: string, exitCode?: number): void {
    this.#tried.push({ failure: this.#key, command, at: new Date().toISOString(), exitCode });
    // One fix that worked is enough: running another, or the same again, could do harm.
    const fixes = exitCode === 0 ? [] : explanation.fixes;
    this.keep({ ...explanation, fixes });
  }
}

/** Looks up how the fixes that were handed to the shell ended. */
async function withOutcomes(services: Services, tried: TriedFix[]): Promise<TriedFix[]> {
  if (tried.every(({ exitCode }) => exitCode !== undefined)) return tried;
  const records = await recentRecords(services, {});
  return tried.flatMap((fix) => {
    const run = records.find(
      ({ command, timestamp }) =>
        Date.parse(timestamp) >= Date.parse(fix.at) - 1000 &&
        services.redactor.hideSecrets(command ?? '') === fix.command,
    );
    const exitCode = fix.exitCode ?? run?.exit_code;
    return exitCode === undefined ? [] : [{ ...fix, exitCode }];
  });
}
