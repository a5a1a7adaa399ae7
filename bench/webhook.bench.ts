/**
 * A storm on the built aicd: 500 signed requests a second for 30 s, on loopback. Half are new alerts and half repeats,
 * and the settings are the defaults, so real diagnoses run beside it. Requests leave on schedule whether or not earlier
 * ones were answered, and each is timed from when it was due. The peer is a bare Node server under the same load.
 */
import { execFile } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { Agent, request } from 'node:http';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startServer, type RealServer } from '@aic/test-kit/real-server';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { startWebhookDaemon } from '@aic/test-kit/webhook-daemon';
import { runAic } from '@aic/test-kit/run-program';
import type { Figure } from './figure.ts';
import { median } from './timing.ts';

const PER_SECOND = 500;
const SECONDS = 30;
const SECRET = 'the-benchmark-secret';
const BARE_SERVER = `require('http').createServer((request, response) => {
  request.resume().on('end', () => response.writeHead(202).end());
}).listen(Number(process.argv[1]), '127.0.0.1')`;

interface Storm {
  answered: number;
  /** Milliseconds, sorted. */
  latencies: number[];
  /** The server's resident MiB, once a second. */
  memory: number[];
}

export async function measure(): Promise<Figure[]> {
  const bare = await storm(
    await startServer({ argv: (_, port) => [process.execPath, '-e', BARE_SERVER, String(port)], readyPath: '/' }),
  );
  const scratch = scratchHome();
  const aicd = await storm(await startWebhookDaemon(scratch, `secret = "${SECRET}"\nopen_incident = true`));
  const diagnosed = (await runAic(scratch, ['webhook', 'list', '--json'])).stdout.match(/"diagnosed"/g)?.length ?? 0;
  if (diagnosed === 0) throw new Error('No alert was diagnosed during the storm.');

  const [p50, p99, bareP99] = [percentile(aicd, 50), percentile(aicd, 99), percentile(bare, 99)];
  // The first third is left to the heap's own growth.
  const [middle, last] = [median(aicd.memory.slice(10, 20)), median(aicd.memory.slice(20))];
  return [
    {
      name: `webhook, ${PER_SECOND} requests a second for ${SECONDS} s: answered`,
      value: (100 * aicd.answered) / (PER_SECOND * SECONDS),
      unit: '%',
      atLeast: 100,
      detail: `${aicd.answered} with 202; ${diagnosed} alerts diagnosed meanwhile`,
    },
    {
      name: 'webhook p99',
      value: p99,
      unit: 'ms',
      atMost: 100,
      detail: `median ${p50.toFixed(1)} ms; ${(p99 / bareP99).toFixed(1)} × a bare Node server's ${bareP99.toFixed(1)} ms`,
    },
    {
      name: "aicd's memory in the last 10 s",
      value: last / middle,
      unit: '× the 10 s before',
      atMost: 1.1,
      detail: `MiB every 5 s: ${aicd.memory.filter((_, second) => second % 5 === 4).join(', ')}`,
    },
  ];
}

async function storm(server: RealServer): Promise<Storm> {
  const agent = new Agent({ keepAlive: true, maxSockets: 256, timeout: 2000 });
  const answers: Promise<boolean>[] = [];
  const latencies: number[] = [];
  const memory: Promise<number>[] = [];
  try {
    const start = performance.now();
    for (let number = 0; number < PER_SECOND * SECONDS; number++) {
      const due = start + (number * 1000) / PER_SECOND;
      while (performance.now() < due) await sleep(1);
      answers.push(post(server, agent, bodyOf(number)).finally(() => latencies.push(performance.now() - due)));
      if (number % PER_SECOND === PER_SECOND - 1) memory.push(residentMib(server));
    }
    const answered = (await Promise.all(answers)).filter(Boolean).length;
    return { answered, latencies: latencies.sort((a, b) => a - b), memory: await Promise.all(memory) };
  } finally {
    agent.destroy();
    await server.stop();
  }
}

function bodyOf(number: number): string {
  const serial = number % 2 === 0 ? number : 0;
  const labels = { alertname: 'DiskFull', severity: 'critical', instance: hostname(), mountpoint: `/data/${serial}` };
  const alert = {
    status: 'firing',
    labels,
    annotations: { summary: `${labels.mountpoint} is 97% full` },
    startsAt: '2026-03-01T09:15:00Z',
    fingerprint: createHmac('md5', '').update(labels.mountpoint).digest('hex').slice(0, 16),
  };
  return JSON.stringify({ version: '4', status: 'firing', commonLabels: labels, alerts: [alert] });
}

function post({ url }: RealServer, agent: Agent, body: string): Promise<boolean> {
  const headers = { 'x-aic-signature': createHmac('sha256', SECRET).update(body).digest('hex') };
  return new Promise((resolve) => {
    request(`${url}/webhook/alertmanager`, { method: 'POST', agent, headers }, (response) =>
      response.resume().on('end', () => resolve(response.statusCode === 202)),
    )
      .on('error', () => resolve(false))
      .end(body);
  });
}

async function residentMib({ pid }: RealServer): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)]);
  return Math.round(Number(stdout) / 1024);
}

function percentile({ latencies }: Storm, rank: number): number {
  return latencies[Math.ceil((latencies.length * rank) / 100) - 1] ?? NaN;
}
