import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import type { Services } from '../../registry/services.ts';
import type { ProbeResult } from '../collect/probe-result.ts';

/** Text from the host as one line with no secret and no escape. Addresses stay, since it is for the user's own terminal. */
export function presentable({ redactor }: Pick<Services, 'redactor'>, text: string): string {
  return redactor.hideSecrets(stripEscapes(text)).replace(/[\n\t]/g, ' ');
}

/** Its facts stay raw, for rules and comparisons. */
export function presentableResult(services: Pick<Services, 'redactor'>, result: ProbeResult): ProbeResult {
  const clean = (text: string): string => presentable(services, text);
  return {
    ...result,
    summary: clean(result.summary),
    detail: result.detail && clean(result.detail),
    lines: result.lines.map(clean),
  };
}

/** The same for every string in a probe's facts. */
export function presentableFacts({ redactor }: Pick<Services, 'redactor'>, facts: unknown): unknown {
  const text = JSON.stringify(redactor.redactJson(facts ?? null));
  return JSON.parse(text, (_, value: unknown) => (typeof value === 'string' ? redactor.restoreIssued(value) : value));
}
