import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startServer, type RealServer } from './real-server.ts';
import { scratchHome } from './scratch-home.ts';

/** A series' past. */
export interface History {
  /** As in `up{job="node"}`. */
  series: string;
  /** Seconds since 1970 and values, oldest first. */
  samples: [number, number][];
}

export interface PrometheusOptions {
  /** `prometheus.yml` as data. With none, it scrapes nothing. */
  config?: object;
  /** In the database before it starts. This needs `promtool`. */
  histories?: Iterable<History>;
}

export async function startPrometheus({ config = {}, histories }: PrometheusOptions = {}): Promise<RealServer> {
  const scratch = scratchHome();
  const data = join(scratch.cwd, 'data');
  if (histories) {
    const file = join(scratch.cwd, 'histories.txt');
    await writeFile(file, openMetrics(histories));
    await promisify(execFile)('promtool', ['tsdb', 'create-blocks-from', 'openmetrics', file, data]);
  }
  const file = scratch.write('prometheus.yml', JSON.stringify(config));
  return startServer({
    argv: (address) => [
      'prometheus',
      `--web.listen-address=${address}`,
      `--config.file=${file}`,
      `--storage.tsdb.path=${data}`,
    ],
    cwd: scratch.cwd,
    readyPath: '/-/ready',
  });
}

export async function startVictoriaMetrics(histories: Iterable<History>): Promise<RealServer> {
  const { cwd } = scratchHome();
  const server = await startServer({
    argv: (address) => [
      'victoria-metrics',
      `-httpListenAddr=${address}`,
      `-storageDataPath=${cwd}`,
      '-search.latencyOffset=1ms',
      '-search.disableCache',
      '-memory.allowedBytes=200MB',
    ],
    readyPath: '/health',
  });
  const body = [...histories].map((history) => linesOf(history, 1000)).join('');
  await fetch(`${server.url}/api/v1/import/prometheus`, { method: 'POST', body });
  await fetch(`${server.url}/internal/force_flush`);
  return server;
}

/** The real exporter, which reports this machine. */
export function startNodeExporter(...flags: string[]): Promise<RealServer> {
  return startServer({
    argv: (address) => ['prometheus-node-exporter', `--web.listen-address=${address}`, ...flags],
    readyPath: '/',
  });
}

function* openMetrics(histories: Iterable<History>): Generator<string> {
  for (const history of histories) yield linesOf(history, 1);
  yield '# EOF\n';
}

function linesOf({ series, samples }: History, ticksPerSecond: number): string {
  return samples.map(([at, value]) => `${series} ${value} ${at * ticksPerSecond}\n`).join('');
}
