import { mkdirSync } from 'node:fs';
import { systemReason } from '@aic/engine/config/system-error';
import { AicError } from '@aic/plugin-sdk';
import { extract, type ReadEntry } from 'tar';

const MAX_MIB = 512;

/** Unpacks a tarball as `npm pack` writes them. As npm does, it leaves out links. */
export function unpack(tarball: string, target: string): void {
  mkdirSync(target, { recursive: true });
  let bytes = 0;
  const isWanted = ({ size, type }: ReadEntry): boolean => {
    bytes += size;
    if (bytes > MAX_MIB * 2 ** 20) throw new Error(`it holds more than ${MAX_MIB} MiB`);
    return !type.endsWith('Link');
  };
  try {
    const filter = (_: string, entry: unknown): boolean => isWanted(entry as ReadEntry);
    extract({ file: tarball, cwd: target, strip: 1, strict: true, sync: true, preserveOwner: false, filter });
  } catch (error) {
    throw new AicError('plugins.bad-tarball', `${tarball} cannot be unpacked: ${systemReason(error)}.`, {
      hint: 'Nothing was changed. Fetch it again, or make it with "npm pack".',
    });
  }
}
