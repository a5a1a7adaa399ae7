import type { DiagnoseRequest, DiagnosisReport, Host } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import type { Evidence, Meta } from '../store/records.ts';
import { addEvidence, keptForm } from './add-evidence.ts';

export type ModelChoice = Pick<DiagnoseRequest, 'analyze' | 'provider' | 'signal'>;

/** A confidential incident goes to a model only if the user names the provider. */
export function mayAskModel(host: Host, meta: Meta, { analyze, provider }: ModelChoice): boolean {
  return analyze === true && !host.isOn('AIC_LOCAL_NO_ANALYZE') && (!meta.confidential || provider !== undefined);
}

/** Looks at the incident's host, and keeps the findings and any analysis as evidence. */
export async function diagnoseIncident(host: Host, meta: Meta, choice: ModelChoice): Promise<Evidence[]> {
  const diagnosis = await host.diagnose({
    ...choice,
    symptom: meta.symptom ?? meta.title,
    host: meta.host && host.forTerminal(meta.host),
    analyze: mayAskModel(host, meta, choice),
    confidential: meta.confidential,
  });
  const { auto_findings: findings, analysis } = diagnosis;
  const source = 'aic rca diagnose';
  const from = diagnosis.fact_source === null ? '' : `, from ${diagnosis.fact_source}`;
  const title = `diagnosis of ${diagnosis.host}${from}: ${count(findings.length, 'finding')}`;
  const added = [
    await addEvidence(host, meta, keptForm({ kind: 'diagnosis', title, source, body: bodyOf(diagnosis), findings })),
  ];
  if (analysis !== null) {
    added.push(
      await addEvidence(host, meta, { kind: 'analysis', title: "a model's analysis", source, body: analysis }),
    );
  }
  return added;
}

function bodyOf({ auto_findings, evidence }: DiagnosisReport): string {
  const lines = auto_findings.flatMap(({ severity, message, evidence: facts }) => [
    `${severity}: ${message}`,
    ...facts.map((fact) => `  ${fact}`),
  ]);
  return `## findings\n\n${(lines.length > 0 ? lines : ['none']).map((line) => `    ${line}\n`).join('')}\n${evidence}`;
}
