/**
 * `aic diagnose --fleet` on a real Prometheus that holds 1,000 invented hosts, one in ten with a fault, and on one that
 * holds 10. The time is the whole command's, Prometheus's work included. Its queries are counted in the audit log.
 */
import { fleetHistories, healthyHost, mount, type HostMetrics } from '@aic/test-kit/invented-fleet';
import { startPrometheus } from '@aic/test-kit/metric-servers';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { auditedEvents } from '@aic/test-kit/scratch-chat';
import { scratchHome } from '@aic/test-kit/scratch-home';
import type { DiagnosisReport } from '@aic/plugin-sdk';
import type { Figure } from './figure.ts';
import { timeCommands } from './timing.ts';

const ROUNDS = 5;
const ARGS = ['diagnose', '--fleet', '--json'];

export async function measure(): Promise<Figure[]> {
  const [small, large] = [await measureFleet(10), await measureFleet(1000)];
  const ratio = (large.secs / small.secs).toFixed(1);
  return [
    {
      name: 'diagnose --fleet, 1,000 hosts',
      value: large.secs,
      unit: 's',
      atMost: 5,
      detail: `${ratio} × the time for 10 hosts`,
    },
    {
      name: 'queries for 1,000 hosts',
      value: large.queries / small.queries,
      unit: '× those for 10',
      atMost: 1,
      detail: `${large.queries} and ${small.queries}`,
    },
  ];
}

async function measureFleet(size: number): Promise<{ secs: number; queries: number }> {
  const prometheus = await startPrometheus({ histories: fleetHistories(hosts(size)) });
  try {
    const scratch = scratchHome();
    scratch.writeConfig(`[observability.backends.prom]\nbackend_type = "Prometheus"\nurl = "${prometheus.url}"`);
    const { stdout, stderr } = await runAic(scratch, ARGS);
    const { diagnosis } = JSON.parse(stdout) as { diagnosis?: DiagnosisReport };
    if (diagnosis?.fleet?.hosts.length !== size || diagnosis.auto_findings.length !== size / 10) {
      throw new Error(`The faults of ${size} hosts were not all found. ${stderr}`);
    }
    const queries = auditedEvents(scratch).filter(({ kind }) => kind === 'http_request').length;
    const { fleet } = timeCommands(scratch, { fleet: { argv: [process.execPath, binPath('aic'), ...ARGS] } }, ROUNDS);
    return { secs: fleet / 1000, queries };
  } finally {
    await prometheus.stop();
  }
}

function* hosts(size: number): Generator<[string, HostMetrics]> {
  const faults = [mount('/var', '/dev/sda2', { avail_bytes: 2 ** 30 }), { node_memory_MemAvailable_bytes: 2 ** 28 }];
  for (let number = 0; number < size; number++) {
    const name = `web-${number}`;
    yield [`${name}:9100`, { ...healthyHost(name), ...(number % 10 === 0 && faults[(number / 10) % 2]) }];
  }
}
