import { execFile } from 'node:child_process';
import { AicError } from '@aic/plugin-sdk';
import type { Context } from './context.ts';
import { programPath } from './paths.ts';
import { isOn } from './switches.ts';

const PATIENCE_MS = 10_000;
const WITHOUT_KEYCHAIN = 'On a host without one, give secrets as env:NAME in the config, and set AIC_NO_KEYCHAIN=1.';

export interface KeychainRequest {
  account: string;
  /** Stored first, if given. */
  value?: string;
}

export type KeychainReply = { value: string | null } | { error: string };

/** Undefined if the keychain works and has no such entry. */
export function readKeychain(context: Context, account: string, patienceMs = PATIENCE_MS): Promise<string | undefined> {
  return ask(context, { account }, patienceMs);
}

/** Returns only once a second process has read the value back, so the caller may then drop its own copy. */
export async function writeKeychain(context: Context, account: string, value: string): Promise<void> {
  await ask(context, { account, value }, PATIENCE_MS);
  if ((await readKeychain(context, account)) === value) return;
  throw new AicError('keychain.not-kept', `The keychain did not give back what was stored as ${account}.`, {
    hint: 'Check that it has a default keyring, and that this is unlocked.',
  });
}

async function ask(context: Context, request: KeychainRequest, patienceMs: number): Promise<string | undefined> {
  if (isOn(context.env, 'AIC_NO_KEYCHAIN')) {
    throw new AicError('keychain.off', `keychain:${request.account} is needed, but AIC_NO_KEYCHAIN is set.`, {
      hint: 'Unset AIC_NO_KEYCHAIN, or give the secret as env:NAME in the config.',
    });
  }
  const reply = await runKeychainProgram(context, request, patienceMs);
  if ('value' in reply) return reply.value ?? undefined;
  if (/locked|prompt|dismissed/i.test(reply.error)) {
    throw new AicError('keychain.locked', `The keychain is locked (${reply.error}).`, {
      hint: 'Unlock it and try again, or give the secret as env:NAME in the config.',
    });
  }
  throw new AicError('keychain.unavailable', `No keychain is available (${reply.error}).`, {
    hint: `Start a Secret Service such as gnome-keyring. ${WITHOUT_KEYCHAIN}`,
  });
}

/** A native call that waits on a frozen service cannot be abandoned, and a child process can. Secrets go by pipe. */
function runKeychainProgram(
  { env, paths }: Context,
  request: KeychainRequest,
  timeout: number,
): Promise<KeychainReply> {
  return new Promise((resolve, reject) => {
    // What NODE_OPTIONS preloads has no business with the secret, or with this pipe.
    const options = { env: { ...env, NODE_OPTIONS: '' }, cwd: '/', timeout, killSignal: 'SIGKILL' } as const;
    const child = execFile(process.execPath, [programPath(paths, 'keychain')], options, (error, stdout) => {
      if (error?.killed) {
        const message = `The keychain did not answer within ${timeout / 1000} s: it is frozen, or waiting to be unlocked.`;
        reject(new AicError('keychain.timeout', message, { hint: `Unlock or restart it. ${WITHOUT_KEYCHAIN}` }));
      } else if (error) {
        resolve({ error: `its client ended with ${error.signal ?? String(error.code)}` });
      } else {
        resolve(JSON.parse(stdout) as KeychainReply);
      }
    });
    child.stdin?.on('error', () => undefined).end(JSON.stringify(request));
  });
}
