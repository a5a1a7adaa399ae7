import { AicCommand } from '@aic/plugin-sdk/command';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Flags } from '@oclif/core';
import { captureSnapshot } from '../../capture.ts';
import { localTime } from '../../local-time.ts';
import { readSettings, RECORD_VARIABLE } from '../../settings.ts';
import { storeFile } from '../../store/read.ts';
import type { Summary } from '../../store/record.ts';

interface Captured {
  schema_version: 1;
  captured: boolean;
  path: string;
  snapshot: Summary | null;
}

export class SnapshotCapture extends AicCommand<Captured> {
  static override summary = 'Record this host as it is now, if recording is on.';
  static override examples = ['<%= config.bin %> snapshot capture --force --memo "before the deploy"'];
  static override flags = {
    force: Flags.boolean({ description: 'Record even though recording is off.' }),
    memo: Flags.string({ description: 'A note to show in the list and the timeline.', helpValue: 'TEXT' }),
    kind: Flags.string({ description: 'What the list calls it.', helpValue: 'WORD', default: 'manual' }),
  };

  protected async execute(): Promise<Captured> {
    const { force, memo, kind } = (await this.parse(SnapshotCapture)).flags;
    const host = await this.host();
    const path = storeFile(host);
    if (!(await readSettings(host)).record && !force) {
      host.log.warn(`Recording is off, so nothing was saved. Add --force, or set ${RECORD_VARIABLE}=1.`);
      return { schema_version: 1, captured: false, path, snapshot: null };
    }
    const snapshot = await untilInterrupted((signal) =>
      withProgress('Looking', captureSnapshot(host, { kind, memo }, signal)),
    );
    return { schema_version: 1, captured: true, path, snapshot };
  }

  protected render({ path, snapshot }: Captured): void {
    if (snapshot) this.log(`Saved the snapshot of ${localTime(snapshot.captured_at)} in ${path}`);
  }
}
