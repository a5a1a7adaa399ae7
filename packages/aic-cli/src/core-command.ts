import type { Engine } from '@aic/engine/host/engine';
import { AicCommand } from '@aic/plugin-sdk/command';
import { openEngine } from './startup/open-engine.ts';

/** One of aic's own commands, which reach the engine directly. */
export abstract class CoreCommand<T> extends AicCommand<T> {
  #engine: Engine | undefined;

  /** Opened on first use, which reads the config. */
  protected get engine(): Engine {
    if (this.#engine) return this.#engine;
    this.#engine = openEngine(this.config);
    this.#engine.debug(
      `version=${this.config.version} command=${this.id ?? ''} config=${this.#engine.paths.configFile}`,
    );
    return this.#engine;
  }

  /** Writes lines of the answer to stdout. Unlike `log`, it gives `%` no meaning. */
  protected print(...lines: string[]): void {
    process.stdout.write(lines.map((line) => `${line}\n`).join(''));
  }

  protected override async finally(): Promise<void> {
    await this.#engine?.close();
  }
}
