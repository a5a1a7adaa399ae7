import { readFileSync } from 'node:fs';
import type { KeychainReply, KeychainRequest } from './keychain.ts';

async function serve({ account, value }: KeychainRequest): Promise<KeychainReply> {
  try {
    const { Entry } = await import('@napi-rs/keyring');
    // Left to choose, the library falls back to the kernel's keyring, which a reboot empties.
    const entry = new Entry('aic', account, { linux: { store: 'secret-service' } });
    if (value === null) entry.deletePassword();
    else if (value !== undefined) entry.setPassword(value);
    return { value: entry.getPassword() };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

void serve(JSON.parse(readFileSync(0, 'utf8')) as KeychainRequest).then((reply) =>
  process.stdout.write(JSON.stringify(reply)),
);
