import type { Context } from '../config/context.ts';
import { secretSettings } from '../config/secret-settings.ts';
import { secrecyOf } from './finders/secret-names.ts';
import { looksGenerated } from './finders/secret-values.ts';
import type { Span } from './span.ts';
import { writtenSecrets } from './written-secrets.ts';

const SHORTEST = 4;
/** Below this, a secret counts only as a whole word. */
const DISTINCTIVE = 8;
/** What people give a local server that wants no key. */
const STAND_IN = /^(?:ollama|none|null|empty|dummy|test|local|unused|lm-studio|not-needed|token|secret|password)$/i;

/** Exact values to destroy: those in the config, those in the environment under a secret's name, and any added later. */
export class KnownSecrets {
  readonly #values = new Set<string>();

  constructor({ config, env }: Context) {
    for (const { reference } of secretSettings(config)) {
      if (reference.startsWith('env:')) this.add(env[reference.slice('env:'.length)] ?? '');
    }
    for (const { reference } of writtenSecrets(config)) this.add(reference);
    this.add(env.AIC_WEBHOOK_SECRET ?? '');
    for (const name of Object.keys(env)) {
      const value = /PASS|SECRET|TOKEN|KEY/.test(name) && secrecyOf(name) === 'strong' ? env[name] : undefined;
      if (value && value.length >= DISTINCTIVE && !value.includes('\n') && looksGenerated(value)) this.add(value);
    }
  }

  add(secret: string): void {
    for (const line of secret.split('\n').map((part) => part.trim().replace(/^(?:Bearer|Basic) /, ''))) {
      if (line.length < SHORTEST || STAND_IN.test(line)) continue;
      this.#values
        .add(line)
        .add(JSON.stringify(line).slice(1, -1))
        .add(encodeURIComponent(Buffer.from(line).toString()));
    }
  }

  find(text: string, spans: Span[]): void {
    for (const value of this.#values) {
      for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length)) {
        const end = start + value.length;
        const isInsideAWord = /[A-Za-z0-9]/.test(text.charAt(start - 1) + text.charAt(end));
        if (value.length >= DISTINCTIVE || !isInsideAWord) spans.push({ start, end, kind: 'configured_secret' });
      }
    }
  }
}
