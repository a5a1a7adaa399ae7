import type { Call } from '../call.ts';
import { realPath } from '../real-path.ts';
import type { Kind, Objection } from '../rule.ts';
import { contactsHost } from './hosts.ts';
import { choosesFiles, readsCertificate, readsContent, readsMetadata, secretObjection } from './reads.ts';

/** The kinds of operand and option value that every program may use. */
export const COMMON_KINDS: Record<string, Kind> = {
  /** A pattern or a message: anything at all. */
  any: () => undefined,
  /** A name, a size or a format. It could be a file to another version of the program, so it may not be a secret's path. */
  text: (value, call) =>
    value.startsWith('/') && !value.startsWith('/dev/') && call.scope.secrets.hasPlace(value)
      ? secretObjection(value)
      : undefined,
  number: /^[+-]?\d+(?:\.\d+)?$/,
  file: readsContent,
  /** A file for binutils, which take more arguments from one whose name follows `@`. */
  plain: (value, call) =>
    readsContent(value.replace(/^@/, ''), call) ??
    (value.startsWith('@')
      ? { tier: 'unknown', reason: `${value} would supply unchecked arguments. Write them out.` }
      : undefined),
  path: readsMetadata,
  certificate: readsCertificate,
  names: choosesFiles,
  folder: entersFolder,
  host: contactsHost,
};

function entersFolder(value: string, call: Call): Objection | undefined {
  const path = call.absolute(value);
  call.cwd = realPath(path);
  return call.scope.secrets.has(path) ? secretObjection(value) : undefined;
}
