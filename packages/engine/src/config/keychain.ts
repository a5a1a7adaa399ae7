import { execFile, spawnSync, type SpawnOptions } from 'node:child_process';
import { AicError } from '@aic/plugin-sdk';
import type { Context } from './context.ts';
import { programPath } from './paths.ts';
import { isOn } from './switches.ts';
import { errorCode } from './system-error.ts';

const PATIENCE_MS = 10_000;
const REST_MS = 30_000;
const WITHOUT_KEYCHAIN = 'On a host without one, give secrets as env:NAME in the config, and set AIC_NO_KEYCHAIN=1.';

/** By the environment that names the keychain. A chat asks it for each message, and would wait as long each time. */
const silentUntil = new WeakMap<Context['env'], number>();

export interface KeychainRequest {
  account: string;
  /** Stored first, if given. Null removes the entry. */
  value?: string | null;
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

export async function deleteFromKeychain(context: Context, account: string): Promise<void> {
  await ask(context, { account, value: null }, PATIENCE_MS);
}

/** For the redactor, which cannot wait for a promise. */
export function readKeychainSync(context: Context, account: string): string | undefined {
  const { argv, options } = keychainProgram(context, account, PATIENCE_MS);
  const input = JSON.stringify({ account } satisfies KeychainRequest);
  const { error, status, signal, stdout } = spawnSync(process.execPath, argv, { ...options, input, encoding: 'utf8' });
  if (errorCode(error) === 'ETIMEDOUT') throw giveUp(context, PATIENCE_MS);
  return valueIn(status === 0 ? (JSON.parse(stdout) as KeychainReply) : endedWith(signal ?? status));
}

async function ask(context: Context, request: KeychainRequest, patienceMs: number): Promise<string | undefined> {
  const { argv, options } = keychainProgram(context, request.account, patienceMs);
  const reply = await new Promise<KeychainReply>((resolve, reject) => {
    const child = execFile(process.execPath, argv, options, (error, stdout) => {
      if (error?.killed) reject(giveUp(context, patienceMs));
      else resolve(error ? endedWith(error.signal ?? error.code) : (JSON.parse(stdout) as KeychainReply));
    });
    child.stdin?.on('error', () => undefined).end(JSON.stringify(request));
  });
  return valueIn(reply);
}

/** A native call that waits on a frozen service cannot be abandoned, and a child process can. Secrets go by pipe. */
function keychainProgram(
  { env, paths }: Context,
  account: string,
  timeout: number,
): { argv: string[]; options: Pick<SpawnOptions, 'env' | 'cwd' | 'timeout' | 'killSignal'> } {
  if (isOn(env, 'AIC_NO_KEYCHAIN')) {
    throw new AicError('keychain.off', `keychain:${account} is needed, but AIC_NO_KEYCHAIN is set.`, {
      hint: 'Unset AIC_NO_KEYCHAIN, or give the secret as env:NAME in the config.',
    });
  }
  if (performance.now() < (silentUntil.get(env) ?? 0)) throw timedOut();
  return {
    argv: [programPath(paths, 'keychain')],
    // What NODE_OPTIONS preloads has no business with the secret, or with this pipe.
    options: { env: { ...env, NODE_OPTIONS: '' }, cwd: '/', timeout, killSignal: 'SIGKILL' },
  };
}

function valueIn(reply: KeychainReply): string | undefined {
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

function endedWith(status: string | number | null | undefined): KeychainReply {
  return { error: `its client ended with ${String(status)}` };
}

function giveUp({ env }: Context, patienceMs: number): AicError {
  silentUntil.set(env, performance.now() + REST_MS);
  return timedOut(patienceMs);
}

function timedOut(patienceMs = PATIENCE_MS): AicError {
  const message = `The keychain did not answer within ${patienceMs / 1000} s: it is frozen, or waiting to be unlocked.`;
  return new AicError('keychain.timeout', message, { hint: `Unlock or restart it. ${WITHOUT_KEYCHAIN}` });
}
