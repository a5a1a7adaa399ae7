import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { basename, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { AicError, isAicError, type Host } from '@aic/plugin-sdk';
import type { NewEvidence } from '../store/records.ts';

const MAX_MIB = 8;
const SNIFFED_BYTES = 8000;

/** A text file, or stdin for `-`, as evidence. */
export async function readAttachment(host: Host, file: string, title?: string): Promise<NewEvidence> {
  const name = file === '-' ? 'The input' : file;
  const bytes = await readBounded(file === '-' ? process.stdin : createReadStream(resolve(host.cwd, file)), name);
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) {
    throw refusal(`${name} is binary, compressed or UTF-16.`, 'Pipe it as text, through `zcat` or `iconv -f UTF-16`.');
  }
  const body = new TextDecoder().decode(bytes);
  if (body.trim() === '')
    throw refusal(`${name} is empty.`, 'If a command writes to stderr, add 2>&1 before the pipe.');
  if (!isUtf8(bytes)) host.log.warn(`${name} is not all UTF-8. Each byte that is not became "\uFFFD".`);
  return {
    kind: 'observability',
    title: title?.trim() || (file === '-' ? 'piped text' : basename(file)),
    source: `aic rca attach ${file}`,
    body,
    tags: ['attachment'],
  };
}

async function readBounded(stream: AsyncIterable<Buffer>, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > MAX_MIB * 2 ** 20) {
        throw refusal(
          `${name} is larger than ${MAX_MIB} MiB, the limit for one piece of evidence.`,
          'Attach the part that matters: tail -n 5000 FILE | aic rca attach -',
        );
      }
      chunks.push(chunk);
    }
  } catch (error) {
    if (isAicError(error)) throw error;
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw refusal(`${name} cannot be read: ${reason}.`, 'Name a text file, or - for piped text.');
  }
  return Buffer.concat(chunks);
}

function refusal(message: string, hint: string): AicError {
  return new AicError('rca.attachment', message, { hint });
}
