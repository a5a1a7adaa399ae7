import { clip } from '@aic/engine/digest/text/clip';
import type { Explanation, RatedFix } from '@aic/engine/explain/explanation';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import type { CommandRecord, OutputLine } from '@aic/plugin-sdk';
import type { Style } from '@aic/plugin-sdk/terminal/style';

const EVIDENCE_WIDTH = 400;

export function renderHeading({ command, exit_code: code, capture_quality }: CommandRecord, style: Style): string[] {
  if (command === null) return [];
  const line = clip(stripEscapes(command).replaceAll('\n', ' '), 200);
  if (capture_quality === 'Unknown') return [`$ ${line}`, ''];
  return [`${code === 0 ? style.green('✓') : style.red('✗')} ${line} ${style.dim(`(exit ${code})`)}`, ''];
}

/** An explanation by a rule or the digest. */
export function renderOffline({ source, cause, evidence, fixes }: Explanation, style: Style): string[] {
  const title = source === 'rule' ? 'Cause' : 'Digest';
  return [
    `${style.bold(`${title}:`)} ${stripEscapes(cause)}`,
    ...renderEvidence(evidence, style),
    ...renderFixes(fixes, style),
  ];
}

/** In the order of the output, with the most telling line marked. */
export function renderEvidence(evidence: readonly OutputLine[], style: Style): string[] {
  if (evidence.length === 0) return [];
  const width = Math.max(...evidence.map(({ line }) => String(line).length));
  const rows = evidence
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, text }) => {
      const mark = line === evidence[0]?.line && evidence.length > 1 ? style.red('>') : ' ';
      return `${mark} ${style.dim(`${String(line).padStart(width)} │`)} ${clip(stripEscapes(text), EVIDENCE_WIDTH)}`;
    });
  return ['', ...rows];
}

export function renderFixes(fixes: readonly RatedFix[], style: Style): string[] {
  return fixes.flatMap(({ command, why, tier }, index) => [
    '',
    `${style.bold(fixes.length > 1 ? `Fix ${index + 1}:` : 'Fix:')} ${style.cyan(stripEscapes(command))}`,
    `  ${style.dim(stripEscapes(why))}`,
    ...(tier === 'dangerous' ? [`  ${style.yellow('Dangerous: aic will not run this. Check it before you do.')}`] : []),
  ]);
}
