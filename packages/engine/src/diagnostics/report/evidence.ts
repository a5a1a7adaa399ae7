import type { Finding } from '@aic/plugin-sdk';
import type { ProbeResult } from '../collect/probe-result.ts';

/** A section for each probe, headed by its id. Its lines are indented, so that none can pose as a heading. */
export function evidenceMarkdown(probes: readonly ProbeResult[], maxLinesEach = Infinity): string {
  return probes
    .map(({ id, status, detail, lines }) => {
      const shown = lines.length > 0 ? lines.slice(0, maxLinesEach) : ['nothing to report'];
      const body =
        status === 'ok'
          ? [...shown, ...(detail ? [`(not seen: ${detail})`] : [])]
          : [`could not look (${status}): ${detail ?? ''}`];
      return `## ${id}\n\n${body.map((line) => `    ${line}\n`).join('')}`;
    })
    .join('\n');
}

export function findingsMarkdown(findings: readonly Finding[]): string {
  if (findings.length === 0) return 'No findings.\n';
  return findings
    .flatMap(({ severity, probe_id, message, evidence, effects, suggested_followup }, index) => [
      `${index + 1}. **${severity}** ${message} [${probe_id}]\n`,
      ...evidence.map((line) => `   - ${line}\n`),
      ...effects.map((effect) => `   - Also: ${effect.message}\n`),
      ...(suggested_followup ? [`   - Next: ${suggested_followup}\n`] : []),
    ])
    .join('');
}
