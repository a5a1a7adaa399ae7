import { isAicError, type ConfigSection, type Host } from '@aic/plugin-sdk';

const FLAG = { type: 'boolean' };
const WHOLE_NUMBER = { type: 'integer', minimum: 0 };

export const SECTION: ConfigSection = {
  id: 'aicd.webhook',
  schema: {
    type: 'object',
    properties: {
      enabled: FLAG,
      listen_addr: { type: 'string' },
      secret: { type: 'string', writeOnly: true },
      rate_limit_per_min: WHOLE_NUMBER,
      dedup_ttl_secs: WHOLE_NUMBER,
      max_concurrent: { type: 'integer', minimum: 1, maximum: 16 },
      auto_diagnose: FLAG,
      analyze: FLAG,
      open_incident: FLAG,
    },
  },
};

const DEFAULTS = {
  enabled: false,
  listen_addr: '127.0.0.1:9099',
  secret: '',
  rate_limit_per_min: 10,
  dedup_ttl_secs: 300,
  max_concurrent: 2,
  auto_diagnose: true,
  analyze: true,
  open_incident: false,
};

export type Settings = typeof DEFAULTS;

export async function readSettings(host: Host): Promise<Settings> {
  return { ...DEFAULTS, ...(await host.settings(SECTION)) };
}

/** Undefined if none is set. One that is named but cannot be fetched is an error, and never an open door. */
export async function readSecret(host: Host, { secret }: Settings): Promise<string | undefined> {
  const fromEnvironment = await host.secret('env:AIC_WEBHOOK_SECRET').catch((error: unknown) => {
    if (isAicError(error) && error.code === 'secret.missing') return '';
    throw error;
  });
  // A secret that was read from a file ends in a newline, which no header can carry.
  return fromEnvironment.trim() || (secret && (await host.secret(secret)).trim()) || undefined;
}
