import type { Host } from '@aic/plugin-sdk';
import { useSecret } from '../audit/use-secret.ts';
import { splitKey, valueAt } from '../config/toml-keys.ts';
import type { Services } from '../registry/services.ts';

export function createHost(services: Services): Host {
  const { redactor } = services;
  return {
    cwd: services.cwd,
    config: (key) => valueAt(services.config, splitKey(key)),
    secret: (reference) => useSecret(services, reference, 'plugin'),
    async redact(text) {
      await redactor.loadStoredSecrets();
      const redacted = redactor.redact(text);
      await redactor.saveAliases();
      return redacted;
    },
    log: { warn: services.warn, debug: services.debug },
  };
}
