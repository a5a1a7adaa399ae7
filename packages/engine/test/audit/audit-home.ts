import { readFileSync, writeFileSync } from 'node:fs';
import { auditFiles } from '@aic/engine/audit/audit-files';
import { searchLog } from '@aic/engine/audit/search-log';
import { verifyLog } from '@aic/engine/audit/verify-log';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';

/** A scratch home whose log has `count` entries. Each call of `record` and `verify` stands for a new process. */
export async function auditHome(count = 0, env = {}) {
  const scratch = scratchHome(env);
  const files = auditFiles(scratch.paths);
  const record = async (kind = 'test', data = {}) => {
    const engine = scratchEngine(scratch);
    await engine.audit.record(kind, data);
    return engine.warnings;
  };
  const lines = () => readFileSync(files.log, 'utf8').trimEnd().split('\n');
  for (let n = 0; n < count; n++) await record('test', { n });
  return {
    scratch,
    files,
    record,
    lines,
    verify: () => verifyLog(scratchEngine(scratch)),
    edit: (change: (lines: string[]) => string[]) => writeFileSync(files.log, `${change(lines()).join('\n')}\n`),
    async entries() {
      const entries = [];
      for await (const { entry } of searchLog(scratchEngine(scratch), {})) entries.push(entry);
      return entries;
    },
  };
}
