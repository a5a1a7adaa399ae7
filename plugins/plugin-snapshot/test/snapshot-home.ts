import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHost } from '@aic/engine/host/create-host';
import type { Hooks } from '@aic/engine/registry/registry';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { subscribers } from '../src/hooks/subscribers.ts';
import { timelineSources } from '../src/hooks/timeline-sources.ts';
import type { Snapshot } from '../src/store/record.ts';

/** A real Host with this plugin in it, and `others` as a second plugin's. */
export function snapshotHome(scratch = scratchHome(), others: Hooks = {}) {
  const engine = scratchEngine(scratch, [
    { plugin: 'snapshot', hooks: { subscribers, timelineSources } },
    { plugin: 'other', hooks: others },
  ]);
  const file = join(scratch.paths.data, 'snapshots/snapshots.jsonl');
  return {
    scratch,
    file,
    host: createHost(engine),
    warnings: engine.warnings,
    seed: (...snapshots: Snapshot[]) =>
      scratch.write(file, snapshots.map((each) => `${JSON.stringify(each)}\n`).join(''), 0o600),
    text: () => readFileSync(file, 'utf8'),
  };
}

export function aSnapshot(changes: Partial<Snapshot> = {}): Snapshot {
  const captured_at = new Date().toISOString();
  return {
    schema_version: 1,
    captured_at,
    host: null,
    cwd: '/srv',
    kind: 'manual',
    sections: ['host'],
    body: '## host\nweb-1\n',
    memo: null,
    ...changes,
  };
}

export function ago(minutes: number): string {
  return new Date(Date.now() - minutes * 60_000).toISOString();
}

export async function failureOf(work: () => unknown): Promise<Error & { code: string; exitCode: number }> {
  try {
    await work();
  } catch (error) {
    return error as never;
  }
  throw new Error('It did not fail.');
}
