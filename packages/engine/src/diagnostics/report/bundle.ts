import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Services } from '../../registry/services.ts';
import { readOrCreate } from '../../store/private-files.ts';
import type { Diagnosis } from '../diagnose.ts';
import { findingsMarkdown } from './evidence.ts';

const MAX_LABEL = 60;

/** Saves a diagnosis as redacted markdown, and returns the file's path. */
export async function writeBundle(
  services: Services,
  diagnosis: Diagnosis,
  name = 'diagnose',
  now = new Date(),
): Promise<string> {
  const { redactor, paths } = services;
  const { host, symptom, findings, analysis, evidence } = diagnosis;
  await redactor.loadStoredSecrets();
  const text = [
    `# Diagnosis of ${host}\n\n- Time: ${now.toISOString()}\n- Symptom: ${symptom ?? 'none given'}\n`,
    `# Findings\n\n${findingsMarkdown(findings)}`,
    ...(analysis === null ? [] : [`# Analysis by a model\n\n${analysis}\n`]),
    `# Evidence\n\n${evidence}`,
  ].join('\n');

  const label =
    redactor
      .hideSecrets(name)
      .replace(/[^A-Za-z0-9._-]/gu, '_')
      .slice(0, MAX_LABEL) || 'diagnose';
  const fileAt = (time: number): string => {
    const stamp = new Date(time).toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
    return join(paths.data, 'bundles', `${label}-${stamp}.md`);
  };
  // The name has no room for a counter, so a second bundle in one second takes the next.
  const content = Buffer.from(redactor.redact(text));
  let time = now.getTime();
  while (!claim(fileAt(time), content)) time += 1000;
  return fileAt(time);
}

/** Another process may be after the same name, as when one alert fires for two mounts. */
function claim(file: string, content: Buffer): boolean {
  return !existsSync(file) && readOrCreate(file, () => content).equals(content);
}
