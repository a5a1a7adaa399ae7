import { AicCommand } from '@aic/plugin-sdk/command';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { localTime } from '../../local-time.ts';
import { RECORD_VARIABLE } from '../../settings.ts';
import { recorderStatus, type RecorderStatus } from '../../status.ts';

export class SnapshotStatus extends AicCommand<RecorderStatus> {
  static override summary = 'Show what is recorded, and what does the recording.';

  protected async execute(): Promise<RecorderStatus> {
    await this.parse(SnapshotStatus);
    return recorderStatus(await this.host());
  }

  protected render(status: RecorderStatus): void {
    const { record_count, last_captured_at: last, timer, retention } = status;
    const state = (isOn: boolean, how: string): string => (isOn ? 'on' : `off (${how})`);
    const interval = timer.interval_secs === null ? 'installed' : `every ${timer.interval_secs} s`;
    const overdue = timer.overdue ? ', but it is not running (aic doctor)' : '';
    const age = retention.max_age_secs === null ? '' : `, for ${retention.max_age_secs} s`;
    const rows = [
      ['recording', state(status.record_enabled, `${RECORD_VARIABLE}=1`)],
      ['timer', timer.installed ? `${interval}, ${timer.unit_path}${overdue}` : 'not installed (aic snapshot install)'],
      ['auto-RCA', state(status.auto_rca, 'AIC_AUTO_RCA=1')],
      ["aicd's monitor", state(status.monitor_enabled, 'aic config set aicd.monitor.enabled true')],
      ['snapshots', `${record_count} in ${status.store_dir}`],
      ['newest', last === null ? 'none' : localTime(last)],
      ['kept', `the newest ${retention.keep}${age}`],
    ];
    this.log(formatTable(rows).join('\n'));
  }
}
