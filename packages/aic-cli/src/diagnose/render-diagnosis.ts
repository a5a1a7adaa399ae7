import { factsById, type ProbeResult } from '@aic/engine/diagnostics/collect/probe-result';
import { describeChange } from '@aic/engine/diagnostics/compare/recent-changes';
import type { Diagnosis } from '@aic/engine/diagnostics/diagnose';
import { presentVitals } from '@aic/engine/diagnostics/report/vitals';
import { groupsOf } from '@aic/engine/diagnostics/tally';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { INDENT, renderFinding, wrap, type Screen } from '@aic/plugin-sdk/terminal/findings';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { renderMarkdown } from '../ui/render-markdown.ts';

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
    ...findings.flatMap((finding) => [...renderFinding(finding, screen), '']),
    ...recent,
    style.dim(`${count(findings.length, 'finding')} on ${host}.`),
    ...gaps,
  ];
}

export function renderAnalysis(analysis: string, screen: Screen): string[] {
  return ['', styleFor(screen).bold("The model's hypotheses"), ...renderMarkdown(analysis, screen)];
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
