import type { Host } from '@aic/plugin-sdk';
import { clip } from '../wording.ts';

/** One line for a model. It is redacted first, since the redactor would not know half of a secret. */
export async function redactedClip(host: Host, text: string, length: number): Promise<string> {
  return clip((await host.redact(text)).trim().replace(/\s*\n\s*/g, ' ⏎ '), length);
}
