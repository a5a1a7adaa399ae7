import type { DoctorResult, Host } from '@aic/plugin-sdk';
import type { Server } from '../servers.ts';
import { inspectServer } from './inspect-server.ts';
import { countTools, problemsOf } from './problems.ts';

export async function checkServers(host: Host, servers: readonly Server[], signal: AbortSignal): Promise<DoctorResult> {
  const reports = await Promise.all(servers.map((server) => inspectServer(host, server, signal)));
  const details = reports.flatMap((report) => [
    report.error ? `${report.name}:` : `${report.name} has ${countTools(report)}.`,
    ...problemsOf(report).map(({ message }) => message),
  ]);
  const detail = host.forTerminal(details.join(' '));
  const hints = reports.flatMap(problemsOf).map(({ hint }) => hint);
  if (hints.length === 0) return { status: 'pass', detail };
  return { status: reports.some(({ error }) => error) ? 'fail' : 'warn', detail, remedy: hints.join(' ') };
}
