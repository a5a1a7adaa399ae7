import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHost } from '@aic/engine/host/create-host';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { dataOwners } from '../src/hooks/data-owners.ts';
import { subscribers } from '../src/hooks/subscribers.ts';
import { addEvidence, noteOf } from '../src/incident/add-evidence.ts';
import { startIncident } from '../src/incident/start-incident.ts';
import { makeReport } from '../src/report/make-report.ts';
import { findIncident } from '../src/store/catalog.ts';

/** The plugin on a real engine in a scratch home. Its one timeline source tells whatever is put in `told`. */
export function workbench(scratch = scratchHome()) {
  const told = [];
  const source = { id: 'test', kinds: ['command', 'alert', 'change', 'snapshot'], entries: () => told };
  const hooks = { subscribers, dataOwners, timelineSources: () => [source] };
  const engine = scratchEngine(scratch, [{ plugin: 'rca', hooks }]);
  const host = createHost(engine);
  return {
    ...{ scratch, engine, host, told, warnings: engine.warnings },
    start: (title, more = {}) => startIncident(host, { title, source: 'test', ...more }),
    note: (meta, text) => addEvidence(host, meta, noteOf(text, 'test')),
    report: (meta, request = {}) => makeReport(host, findIncident(host, meta.id), request),
    path: ({ id }, name = '') => join(scratch.paths.data, 'incidents', id, name),
  };
}

export function finding(rule_id, subject, message = `${subject} is at fault.`) {
  return { rule_id, subject, message, severity: 'crit', culprit: null, suggested_followup: `Look at ${subject}.` };
}

export function diagnosis(...findings) {
  return { kind: 'diagnosis', title: 'diagnosis', source: 'test', body: '## disk', findings };
}

export function minutesAgo(minutes) {
  return new Date(Date.now() - minutes * 60_000).toISOString();
}

/** The name and content of every file of a scratch home. */
export function everythingIn({ root }) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${join(parentPath, name)}\n${readFileSync(join(parentPath, name), 'latin1')}`)
    .join('\n');
}

export async function failureOf(work) {
  try {
    await work();
  } catch (error) {
    return error;
  }
  throw new Error('It did not fail.');
}
