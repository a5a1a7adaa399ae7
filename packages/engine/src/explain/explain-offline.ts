import type { OutputLine } from '@aic/plugin-sdk';
import type { Services } from '../registry/services.ts';
import type { Explanation } from './explanation.ts';
import { succeeded, type Failure } from './failure.ts';
import { matchErrorRules } from './match-error-rules.ts';
import { retellOutlived } from './outlived-error.ts';
import { rateFixes } from './rate-fixes.ts';

const LAST_LINES = 3;

/** A rule's answer or else the digest's, with secrets hidden from the cause and the evidence. */
export async function explainOffline(services: Services, failure: Failure): Promise<Explanation> {
  const { record, digest } = failure;
  const retold = retellOutlived(services, failure);
  const answer = await matchErrorRules(services, record, digest);
  const match = retold?.outlived.some(({ line }) => line === answer?.evidence[0]?.line) ? undefined : answer;
  const { cause, evidence, fixes } = match ?? { ...(retold ?? fromDigest(failure)), fixes: [] };
  return {
    source: match ? 'rule' : 'digest',
    ruleId: match?.ruleId ?? null,
    cause: services.redactor.hideSecrets(cause),
    evidence: showableLines(services, failure, evidence),
    fixes: await rateFixes(services, fixes, record.cwd),
  };
}

/** Lines of the output with their secrets hidden. The line before one may be what shows it to be a secret. */
export function showableLines({ redactor }: Services, { digest }: Failure, lines: readonly OutputLine[]): OutputLine[] {
  return lines.map(({ line, text }) => {
    const before = digest.lines
      .filter((other) => other.line < line && other.line >= line - 3)
      .map((other) => other.text);
    return {
      line,
      text:
        redactor
          .hideSecrets([...before, text].join('\n'))
          .split('\n')
          .at(-1) ?? '',
    };
  });
}

function fromDigest({ record, digest }: Failure): Pick<Explanation, 'cause' | 'evidence'> {
  const only = (cause: string): Pick<Explanation, 'cause' | 'evidence'> => ({ cause, evidence: [] });
  const ending = `The command exited with ${record.exit_code}`;
  if (succeeded(record)) return only('The command succeeded, so there is nothing to explain.');
  if (digest.binary) return only('The output is binary (or text that is not UTF-8), so there are no lines to read.');
  if (record.capture_quality === 'MetadataOnly') return only(`${ending}, and its output was not captured.`);
  if (digest.cause !== undefined) return { cause: digest.cause, evidence: digest.evidence };
  // The exit code of output with no command is only assumed.
  const hasFailed = record.command !== null && record.exit_code !== 0;
  const { cause: earlier, evidence: proof = [] } = digest.outlived ?? {};
  if (hasFailed && earlier !== undefined)
    return { cause: `${ending}, though its last step went well. Earlier: ${earlier}`, evidence: proof };

  const evidence = digest.lines
    .filter(({ text }) => text.trim() !== '')
    .slice(-LAST_LINES)
    .reverse();
  if (evidence.length === 0) return only(`${ending} and printed nothing.`);
  if (hasFailed && digest.totalLines === 1)
    return { cause: `${ending}, and said only: ${evidence[0]?.text ?? ''}`, evidence };
  return { cause: 'No line of the output reads as an error. These are its last lines.', evidence };
}
