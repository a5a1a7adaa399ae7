import { rmSync } from 'node:fs';
import type { Context } from '../config/context.ts';
import { readKeychain, writeKeychain } from '../config/keychain.ts';
import { dottedKey } from '../config/toml-keys.ts';
import { readIfPresent } from '../store/private-files.ts';
import { setConfigValues } from '../store/write-config.ts';
import { auditFiles } from './audit-files.ts';
import { AUDIT_KEY_ACCOUNT, wantsAuditKeychain } from './audit-keys.ts';
import { writtenSecrets } from '../redact/written-secrets.ts';
import type { AuditLog } from './audit-log.ts';

export interface MovedSecret {
  /** A dotted config key, or `audit.key`. */
  setting: string;
  account: string;
}

/** Moves the config's literal secrets into the keychain. The file changes only once every one has been read back. */
export async function migrateKeys(services: Context & { audit: AuditLog }): Promise<MovedSecret[]> {
  const moved: MovedSecret[] = [];
  const changes: [path: string[], value: string][] = [];
  for (const { path, reference } of writtenSecrets(services.config)) {
    const account = await freeAccount(services, path, reference);
    await writeKeychain(services, account, reference);
    changes.push([path, `keychain:${account}`]);
    moved.push({ setting: dottedKey(path), account });
  }
  if (changes.length > 0) await setConfigValues(services.paths.configFile, changes);
  if (wantsAuditKeychain(services) && (await moveAuditKey(services))) {
    moved.push({ setting: 'audit.key', account: AUDIT_KEY_ACCOUNT });
  }
  if (moved.length > 0) await services.audit.tryRecord('keys_migrated', { moved });
  return moved;
}

/** A provider's key goes by the provider's name. An entry that holds something else may be in use elsewhere, so it stays. */
async function freeAccount(context: Context, path: string[], value: string): Promise<string> {
  const [section, , provider, key] = path;
  const name = section === 'llm' && key === 'api_key' && provider ? provider : path.join('.');
  for (let attempt = 1; ; attempt++) {
    const account = attempt === 1 ? name : `${name}-${attempt}`;
    if (account !== AUDIT_KEY_ACCOUNT && [undefined, value].includes(await readKeychain(context, account)))
      return account;
  }
}

async function moveAuditKey(context: Context): Promise<boolean> {
  const file = auditFiles(context.paths).key;
  const hex = readIfPresent(file)?.toString('hex');
  if (hex === undefined) return false;
  if (![undefined, hex].includes(await readKeychain(context, AUDIT_KEY_ACCOUNT))) {
    context.warn(`${file} stays where it is: the keychain already holds a different audit key.`);
    return false;
  }
  await writeKeychain(context, AUDIT_KEY_ACCOUNT, hex);
  rmSync(file);
  return true;
}
