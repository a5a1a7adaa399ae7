import type { Redacted } from '@aic/plugin-sdk';
import type { Config } from '../config/schema.ts';
import { OutputBuffer, type Output } from '../effects/output-buffer.ts';
import type { Services } from '../registry/services.ts';
import type { RawOutcome } from './action.ts';

const DEFAULT_BYTES = 64 * 1024;
/** Room for aic's notes and labels, which count towards the cap. */
const FRAME_BYTES = 256;

/** More is kept than will be shown, so that the redactor sees whole every secret that lies across the final cut. */
export function rawBounds(config: Config): { headBytes: number; tailBytes: number } {
  const bytes = capOf(config) + DEFAULT_BYTES;
  return { headBytes: bytes, tailBytes: bytes };
}

/** The one text that the model, the card and `/raw` all get: redacted first, and capped after. */
export function present(
  { config, redactor }: Services,
  { notes, output, errorOutput }: Omit<RawOutcome, 'status'>,
): Redacted {
  const redacted = (raw: Output | undefined): Buffer =>
    Buffer.from(
      raw ? redactor.redact(raw.head) + (raw.omittedBytes > 0 ? cutMark(raw) : '') + redactor.redact(raw.tail) : '',
    );
  const [out, errors] = [redacted(output), redacted(errorOutput)];

  const heading = notes.map((note) => `[aic] ${note}`);
  const room = Math.max(capOf(config) - Buffer.byteLength(heading.join('\n')) - FRAME_BYTES, FRAME_BYTES);
  const forErrors = Math.min(errors.length, Math.max(Math.floor(room / 4), room - out.length));
  const parts = [
    ...heading,
    ...(output && out.length > 0 ? [cap(out, room - forErrors, output)] : []),
    ...(errorOutput && errors.length > 0 ? ['[stderr]', cap(errors, forErrors, errorOutput)] : []),
  ];
  return redactor.redact(parts.join('\n') || '[aic] There was no output.');
}

function capOf({ limits }: Config): number {
  return limits?.bytes_per_command ?? DEFAULT_BYTES;
}

function cap(text: Buffer, bytes: number, raw: Output): string {
  const buffer = new OutputBuffer(Math.ceil(bytes / 2), Math.floor(bytes / 2));
  buffer.write(text);
  const { head, tail, omittedBytes } = buffer.finish();
  return (omittedBytes > 0 ? head + cutMark(raw) + tail : head).trimEnd();
}

function cutMark({ head, tail, omittedBytes }: Output): string {
  const total = Buffer.byteLength(head) + omittedBytes + Buffer.byteLength(tail);
  return `\n[aic: the middle of ${total} bytes is cut here. Ask for less.]\n`;
}
