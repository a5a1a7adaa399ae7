import type { Comparison, Look } from '@aic/plugin-sdk';
import type { Services } from '../../registry/services.ts';
import { presentable } from '../report/presentable.ts';
import { compareFacts } from './compare-facts.ts';

/** Compares looks of which either may have been stored. The result has no escape or secret, and aliases only if they had. */
export async function compareLooks(services: Services, earlier: Look, later: Look): Promise<Comparison> {
  const clean = (text: string): string => presentable(services, text);
  if (Boolean(earlier.redacted) === Boolean(later.redacted)) return compareFacts(earlier, later, clean);
  // An address and its alias would read as a change.
  await services.redactor.loadStoredSecrets();
  const redacted = (look: Look): Look =>
    look.redacted ? look : { at: look.at, facts: services.redactor.redactJson(look.facts) };
  const looks = [redacted(earlier), redacted(later)] as const;
  await services.redactor.saveAliases();
  return compareFacts(...looks, clean);
}
