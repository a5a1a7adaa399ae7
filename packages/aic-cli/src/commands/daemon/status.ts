import { existsSync } from 'node:fs';
import { daemonStatus, versionSkew, type DaemonStatus } from '@aic/daemons/control/daemon-status';
import { daemonUnit } from '@aic/daemons/control/daemon-unit';
import { listSessions } from '@aic/daemons/control/list-sessions';
import { serviceManager } from '@aic/engine/units/service-manager';
import { CoreCommand } from '../../core-command.ts';
import { describeDaemon } from '../../daemon/describe.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { formatTable } from '@aic/plugin-sdk/terminal/table';

interface Report extends DaemonStatus {
  schema_version: 1;
  running: boolean;
  version_skew: boolean;
  sessions: number;
  unit_path: string | null;
}

export class DaemonStatusCommand extends CoreCommand<Report> {
  static override summary = 'Show whether aicd is running, with its sessions and services.';

  protected async execute(): Promise<Report> {
    await this.parse(DaemonStatusCommand);
    const { engine } = this;
    const asked = Promise.all([daemonStatus(engine.paths), listSessions(engine.paths)]);
    const [status, sessions] = await withProgress('Asking aicd', asked);
    const skew = versionSkew(status, this.config.version);
    if (skew ?? status.state === 'unresponsive')
      engine.warn(`${skew ?? 'aicd may be frozen.'} Run \`aic daemon restart\`.`);
    const unitFile = serviceManager(engine).fileOf(daemonUnit(engine));
    return {
      schema_version: 1,
      running: status.state === 'running',
      ...status,
      version_skew: skew !== undefined,
      sessions: sessions.filter(({ state }) => state !== 'stale').length,
      unit_path: existsSync(unitFile) ? unitFile : null,
    };
  }

  protected render(report: Report): void {
    const rows = [
      ['socket', report.socket],
      ['sessions', String(report.sessions)],
      ['at login', report.unit_path ?? 'no (`aic daemon install`)'],
      ...report.services.map(({ id, state, reason }) => [`service ${id}`, reason ? `${state}: ${reason}` : state]),
    ];
    this.print(describeDaemon(report), ...formatTable(rows).map((line) => `  ${line}`));
  }
}
