import { AUDIT_KEY_ACCOUNT, wantsAuditKeychain } from '@aic/engine/audit/audit-keys';
import type { Context } from '@aic/engine/config/context';
import { readKeychain } from '@aic/engine/config/keychain';
import { secretSettings } from '@aic/engine/config/secret-settings';
import { resolveSecret, secretSource } from '@aic/engine/config/secrets';
import { dottedKey } from '@aic/engine/config/toml-keys';
import { writtenSecrets } from '@aic/engine/redact/written-secrets';
import type { DoctorCheck } from '@aic/plugin-sdk';

export function keychainCheck(context: Context): DoctorCheck {
  return {
    id: 'keychain',
    name: 'Keychain',
    async run() {
      const secrets = secretSettings(context.config);
      const stored = secrets.filter(({ reference }) => secretSource(reference) === 'keychain');
      // It is asked only if it is in use, since asking can open a password dialog.
      const lookups: Promise<unknown>[] = stored.map(({ reference }) => resolveSecret(context, reference));
      if (wantsAuditKeychain(context)) lookups.push(readKeychain(context, AUDIT_KEY_ACCOUNT));
      await Promise.all(lookups);

      const state =
        lookups.length === 0 ? 'It is not in use.' : 'It answers, and has every secret that the config names.';
      const plain = writtenSecrets(context.config).map(({ path }) => dottedKey(path));
      const advice = plain.length === 0 ? '' : ` \`aic migrate-keys\` can move ${plain.join(', ')} into it.`;
      return { status: 'pass', detail: state + advice };
    },
  };
}
