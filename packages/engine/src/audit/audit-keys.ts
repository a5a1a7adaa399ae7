import { randomBytes } from 'node:crypto';
import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { readKeychain, writeKeychain } from '../config/keychain.ts';
import { isOn } from '../config/switches.ts';
import { readIfPresent, writePrivateFile } from '../store/private-files.ts';
import { auditFiles } from './audit-files.ts';

export const AUDIT_KEY_ACCOUNT = 'audit_hmac';
export const KEY_REMEDY =
  'If the key is in the keychain, run with AIC_AUDIT_KEYCHAIN=1. Otherwise restore audit.key, or set the log aside and start a new chain with `aic audit reset`.';
const KEY_BYTES = 32;

export interface AuditKey {
  bytes: Buffer;
  source: 'file' | 'keychain';
}

export function wantsAuditKeychain({ env }: Context): boolean {
  return isOn(env, 'AIC_AUDIT_KEYCHAIN') && !isOn(env, 'AIC_NO_KEYCHAIN');
}

/** Finds the key of a chain: in the keychain for those who opt in, and in `audit.key`. */
export class AuditKeys {
  readonly #context: Context;
  readonly #file: string;
  #fromKeychain: AuditKey | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#file = auditFiles(context.paths).key;
  }

  /** The key that `fits`, else any key that there is. A keychain that fails matters only if the file's key does not fit. */
  async find(fits: (key: Buffer) => boolean): Promise<AuditKey | undefined> {
    try {
      if (wantsAuditKeychain(this.#context)) this.#fromKeychain ??= await this.#readKeychain();
    } catch (error) {
      const fromFile = this.#readFile();
      if (fromFile && fits(fromFile.bytes)) return fromFile;
      throw error;
    }
    if (this.#fromKeychain && fits(this.#fromKeychain.bytes)) return this.#fromKeychain;
    return this.#readFile() ?? this.#fromKeychain;
  }

  async create(): Promise<AuditKey> {
    const bytes = randomBytes(KEY_BYTES);
    if (!wantsAuditKeychain(this.#context)) {
      writePrivateFile(this.#file, bytes);
      return { bytes, source: 'file' };
    }
    await writeKeychain(this.#context, AUDIT_KEY_ACCOUNT, bytes.toString('hex'));
    return (this.#fromKeychain = { bytes, source: 'keychain' });
  }

  missing(): AicError {
    const place = wantsAuditKeychain(this.#context) ? `in the keychain or in ${this.#file}` : `in ${this.#file}`;
    return new AicError('audit.no-key', `The key that signed the audit log is not ${place}.`, { hint: KEY_REMEDY });
  }

  async #readKeychain(): Promise<AuditKey | undefined> {
    const hex = await readKeychain(this.#context, AUDIT_KEY_ACCOUNT);
    if (hex === undefined) return undefined;
    return { bytes: checked(Buffer.from(hex.trim(), 'hex'), `keychain:${AUDIT_KEY_ACCOUNT}`), source: 'keychain' };
  }

  #readFile(): AuditKey | undefined {
    const bytes = readIfPresent(this.#file);
    return bytes && { bytes: checked(bytes, this.#file), source: 'file' };
  }
}

function checked(key: Buffer, place: string): Buffer {
  if (key.length >= KEY_BYTES) return key;
  throw new AicError(
    'audit.bad-key',
    `${place} holds ${key.length} bytes, and an audit key has ${KEY_BYTES} or more.`,
    {
      hint: 'Restore the key from a backup, or remove it and run `aic audit reset`.',
    },
  );
}
