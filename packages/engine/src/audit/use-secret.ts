import type { Context } from '../config/context.ts';
import { resolveSecret, secretSource } from '../config/secrets.ts';
import type { Redactor } from '../redact/redactor.ts';
import type { AuditLog } from './audit-log.ts';

/** Fetches a configured secret for `purpose` (such as its config key), and has the redactor destroy it from then on. */
export async function useSecret(
  services: Context & { redactor: Redactor; audit: AuditLog },
  reference: string,
  purpose: string,
): Promise<string> {
  const value = await resolveSecret(services, reference);
  services.redactor.addSecret(value);
  await services.audit.tryRecord('credential_used', { purpose, source: secretSource(reference) });
  return value;
}
