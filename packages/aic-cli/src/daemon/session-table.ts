import type { SessionStatus } from '@aic/daemons/control/session-status';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { span } from './describe.ts';

export const NO_SESSIONS =
  'No shell session is running. `aic init` captures new shells, and `aic-session` starts one now.';

/** False for the status that says only where a session was looked for. */
export function isSession({ alive, session_id }: SessionStatus): boolean {
  return alive || session_id !== null;
}

export function sessionTable(statuses: readonly SessionStatus[]): string[] {
  if (!statuses.some(isSession)) return [NO_SESSIONS];
  return formatTable([['SESSION', 'PID', 'UP', 'PING', 'LINES', 'REQUESTS', 'LAST COMMAND'], ...statuses.map(row)]);
}

function row({ session_id, metrics, ping_ms, reason, last_command }: SessionStatus): string[] {
  if (!metrics) return [session_id ?? '-', '-', '-', '-', '-', '-', `(${reason ?? ''})`];
  const ago = metrics.last_command_secs_ago === null ? '' : `, ${span(metrics.last_command_secs_ago)} ago`;
  return [
    session_id ?? '-',
    String(metrics.pid),
    span(metrics.uptime_secs),
    `${String(ping_ms)}ms`,
    `${metrics.rb_used}/${metrics.rb_capacity}`,
    String(metrics.ipc_request_count),
    last_command ? `${last_command.command ?? '?'} (exit ${last_command.exit_code ?? '?'}${ago})` : '-',
  ];
}
