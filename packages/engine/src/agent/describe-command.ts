import { excerpt } from '../digest/excerpt.ts';
import type { Failure } from '../explain/failure.ts';
import { redactedDigest } from '../explain/model/prompt.ts';
import type { Services } from '../registry/services.ts';

/** One of the user's commands for the model, with at most `characters` of its output. */
export function describeCommand(services: Services, { record, digest }: Failure, characters: number): string {
  const { command, exit_code, capture_quality, cwd, timestamp } = record;
  const exit = `exit ${exit_code}${capture_quality === 'Unknown' ? ' (a guess)' : ''}`;
  const missing = capture_quality === 'MetadataOnly' ? 'not captured' : digest.binary ? 'binary' : undefined;
  return [
    `$ ${command ?? '(not known)'}`,
    [exit, timestamp, cwd].filter(Boolean).join(', '),
    missing
      ? `Its output was ${missing}.`
      : `<output>\n${excerpt(redactedDigest(services, digest), characters)}\n</output>`,
  ].join('\n');
}
