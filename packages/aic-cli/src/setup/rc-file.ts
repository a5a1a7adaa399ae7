import {
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  realpathSync,
  rmSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { systemReason } from '@aic/engine/config/system-error';
import { readIfPresent } from '@aic/engine/store/private-files';
import { AicError } from '@aic/plugin-sdk';
import type { RcText } from './rc-blocks.ts';

export function readRcFile(file: string): RcText {
  let text: RcText;
  try {
    text = readIfPresent(file)?.toString('latin1');
  } catch (error) {
    throw untouched(`${file} cannot be read: ${systemReason(error)}.`, 'Check its owner and mode.');
  }
  if (text?.includes('\0')) throw untouched(`${file} is not text that a shell can read.`, 'Save it as UTF-8.');
  return text;
}

/** Changes the file in place, so that its links, owner and mode stay as they are. `hint` tells how to do it by hand. */
export function writeRcFile(file: string, text: RcText, hint: string): void {
  try {
    if (text === undefined) {
      rmSync(realpathSync(file));
      return;
    }
    mkdirSync(dirname(file), { recursive: true });
    const descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT, 0o644);
    try {
      overwrite(descriptor, Buffer.from(text, 'latin1'));
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw untouched(`${file} cannot be changed: ${systemReason(error)}.`, hint);
  }
}

/** The file grows first, so that a full disk is met before any byte of the user's has moved. */
function overwrite(descriptor: number, bytes: Buffer): void {
  const { size } = fstatSync(descriptor);
  try {
    writeAt(descriptor, bytes, size);
  } catch (error) {
    ftruncateSync(descriptor, size);
    throw error;
  }
  writeAt(descriptor, bytes, 0);
  ftruncateSync(descriptor, bytes.length);
  fsyncSync(descriptor);
}

function writeAt(descriptor: number, bytes: Buffer, from: number): void {
  for (let at = from; at < bytes.length;) at += writeSync(descriptor, bytes, at, bytes.length - at, at);
}

function untouched(message: string, hint: string): AicError {
  return new AicError('init.rc-file', `${message} It was left as it is.`, { hint });
}
