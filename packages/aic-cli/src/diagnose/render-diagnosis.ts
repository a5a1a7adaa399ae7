import { factsById, type ProbeResult } from '@aic/engine/diagnostics/collect/probe-result';
import { describeChange } from '@aic/engine/diagnostics/compare/recent-changes';
import type { Diagnosis } from '@aic/engine/diagnostics/diagnose';
import { presentVitals } from '@aic/engine/diagnostics/report/vitals';
import { groupsOf } from '@aic/engine/diagnostics/tally';
import { count } from '@aic/engine/diagnostics/wording/amounts';
import type { Finding } from '@aic/plugin-sdk';
import { styleFor, type Style } from '@aic/plugin-sdk/terminal/style';

const INDENT = '      ';

interface Screen {
  isTTY?: boolean;
  columns?: number;
}

export function renderDiagnosis(diagnosis: Diagnosis, screen: Screen): string[] {
  const { symptom, findings, probes, changes = [], remote } = diagnosis;
  const host = remote ? `${diagnosis.host}, by the metrics in ${remote.source}` : diagnosis.host;
  const style = styleFor(screen);
  const gaps = describeGaps(probes).flatMap((line) => wrap(line, '', screen).map(style.dim));
  const changed = changes.flatMap((change) => wrap(describeChange(change), INDENT, screen));
  const recent = changed.length > 0 ? [style.bold('Changed lately'), ...changed, ''] : [];
  if (findings.length === 0) {
    const seen = probes.filter(({ status }) => status === 'ok').length;
    const verdict = `No findings on ${host}${symptom === null ? '' : ' that would explain that'}`;
    const vitals = presentVitals(factsById(probes));
    return [
      `${style.green(verdict)} (${count(seen, 'probe')} looked).`,
      ...wrap(vitals, '', screen),
      ...recent,
      ...gaps,
    ];
  }
  return [
    ...findings.flatMap((finding) => [...renderFinding(finding, style, screen), '']),
    ...recent,
    style.dim(`${count(findings.length, 'finding')} on ${host}.`),
    ...gaps,
  ];
}

export function renderAnalysis(analysis: string, screen: Screen): string[] {
  return ['', styleFor(screen).bold("The model's hypotheses"), analysis];
}

function renderFinding(finding: Finding, style: Style, screen: Screen): string[] {
  const { severity, confidence, message, evidence, effects, suggested_followup: next } = finding;
  const label = severity === 'crit' ? style.red('CRIT') : style.yellow('WARN');
  const [first = '', ...rest] = wrap(confidence === 'low' ? `${message} (A guess.)` : message, INDENT, screen);
  return [
    `${label}  ${style.bold(first.trimStart())}`,
    ...rest.map(style.bold),
    ...evidence.flatMap((line) => wrap(line, INDENT, screen).map(style.dim)),
    ...effects.flatMap((effect) => wrap(`Also: ${effect.message}`, INDENT, screen)),
    // Not wrapped, so that the command in it can be copied whole.
    ...(next === null ? [] : [`${INDENT}${style.cyan('Next:')} ${next}`]),
  ];
}

/** What was not seen, so that silence about it is not taken for health. */
function describeGaps(probes: readonly ProbeResult[]): string[] {
  const list = (opening: string, some: ProbeResult[]): string[] => {
    const parts = groupsOf(some, ({ detail }) => detail).map(
      (group) => `${group.map(({ id }) => id).join(', ')} (${group[0].detail ?? ''})`,
    );
    return parts.length > 0 ? [`${opening}: ${parts.join('; ')}.`] : [];
  };
  return [
    ...list(
      'Could not look at',
      probes.filter(({ status }) => status !== 'ok'),
    ),
    ...list(
      'Seen in part',
      probes.filter(({ status, detail }) => status === 'ok' && detail !== null),
    ),
  ];
}

/** Breaks at spaces, and only on a terminal: a pipe gets whole lines to search. */
function wrap(text: string, indent: string, { isTTY, columns }: Screen): string[] {
  if (text === '') return [];
  const width = isTTY && columns ? columns - 1 : Infinity;
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const line = lines.pop();
    if (line === undefined) lines.push(indent + word);
    else lines.push(...(line.length + word.length < width ? [`${line} ${word}`] : [line, indent + word]));
  }
  return lines;
}
