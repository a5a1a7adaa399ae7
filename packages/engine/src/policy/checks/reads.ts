import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Call } from '../call.ts';
import { realPath } from '../real-path.ts';
import type { Objection } from '../rule.ts';
import { isSecretName } from '../secret-paths.ts';
import { hasWildcard, wildcard } from '../wildcard.ts';

/** Reading these takes input from someone else, or in bash opens a connection. */
const ACTIVE_FILE = /^\/proc\/kmsg$|\/trace_pipe$|^\/dev\/(?!(?:null|zero|u?random|kmsg|stdin)$|shm(?:\/|$))/;
const TYPICAL_SECRETS = ['.env', '.env.local', '.netrc', '.npmrc', '.pgpass', 'id_rsa', 'id_ed25519', 'credentials'];

export function secretObjection(path: string): Objection {
  return { tier: 'dangerous', reason: `${path} is a secret path, which is never read.` };
}

/** The contents of a file or, in a recursive call, of a folder. */
export function readsContent(value: string, call: Call): Objection | undefined {
  if (value === '-' || value === '/dev/stdin') return undefined;
  const { secrets } = call.scope;
  const path = call.absolute(value);
  if (call.scope.isSecret(path) || isAimedAtSecret(value, call)) return secretObjection(value);
  const real = realPath(path);
  if (ACTIVE_FILE.test(real)) return { tier: 'unknown', reason: `${value} is a device. Name an ordinary file.` };
  const recursive = call.recursive && !isFile(real);
  call.reads.push({ path: real, access: recursive ? 'recursive' : 'content' });
  if (!recursive || !secrets.liesBelow(path)) return undefined;
  return {
    tier: 'confirm',
    reason: `This reads everything below ${resolve(path)}, where secrets are kept. A narrower folder needs no approval.`,
  };
}

/** Names, sizes and times. A glob that passes over a secret, as in `du -sh /etc/*`, is not aimed at it. */
export function readsMetadata(value: string, call: Call): Objection | undefined {
  const path = call.absolute(value);
  const real = realPath(path);
  call.reads.push({ path: real, access: 'metadata' });
  if (real.startsWith('/dev/') || !call.scope.isSecret(call.scope.globbed.has(value) ? dirname(path) : path))
    return undefined;
  return { tier: 'confirm', reason: `This looks at ${value}, a secret path, though not at its contents.` };
}

/** A file of which only the certificate is printed, so that `.pem` alone does not make it a secret. */
export function readsCertificate(value: string, call: Call): Objection | undefined {
  const path = call.absolute(value);
  const real = realPath(path);
  const isPublic = (file: string): boolean => /^(?!.*(?:key|priv))[^.].*\.pem$/i.test(basename(file));
  const { secrets } = call.scope;
  if (!isPublic(path) || !isPublic(real) || secrets.has(dirname(path))) return readsContent(value, call);
  if (secrets.hasPlace(path) && !real.startsWith('/etc/letsencrypt/archive/')) return secretObjection(value);
  call.reads.push({ path: real, access: 'certificate' });
  return undefined;
}

/** A pattern that chooses which files are read, as grep's `--include`. */
export function choosesFiles(pattern: string): Objection | undefined {
  if (pattern.startsWith('!')) return undefined;
  const names = basename(pattern);
  const aimed =
    [names, ...names.split(/[{,}]/).map((part) => `x.${part}`)].some(isSecretName) || matchesTypicalSecret(names);
  return aimed ? secretObjection(pattern) : undefined;
}

/** A glob that nothing here matches, or that the program expands itself, is judged by what it would match. */
function isAimedAtSecret(value: string, call: Call): boolean {
  if (!hasWildcard(value)) return false;
  const parts = resolve(call.absolute(value)).toLowerCase().split('/');
  const tests = parts.map(
    (part) => (name: string) => wildcard(part)(name) && name.startsWith('.') === part.startsWith('.'),
  );
  const reaches = (place: string): boolean => place.split('/').every((name, index) => tests[index]?.(name));
  return (
    matchesTypicalSecret(basename(value)) ||
    [...call.scope.secrets.places, '/proc/1/environ', '/proc/self/environ'].some(reaches)
  );
}

function matchesTypicalSecret(pattern: string): boolean {
  const matches = wildcard(pattern);
  if (['x.key', 'x.pem'].some(matches)) return !matches('x.txt');
  return /^(?:\.|\w\w)|env/.test(pattern) && TYPICAL_SECRETS.some(matches);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
