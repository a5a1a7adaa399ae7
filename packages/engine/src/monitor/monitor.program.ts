// Samples the host and prints a report a line. A thread that waits on a hung mount keeps Node from exiting, so this is a
// process of its own, which aic can leave behind.
import { setTimeout as sleep } from 'node:timers/promises';
import { hostSampler } from './sample/sample.ts';
import { findTopProcess } from './sample/top-process.ts';
import type { MonitorSettings } from './status.ts';
import { Watcher } from './watcher.ts';

/** Enough for a first figure of CPU use. */
const FIRST_INTERVAL_MS = 250;

function die(): void {
  process.kill(process.pid, 'SIGKILL');
}

async function watch(settings: MonitorSettings): Promise<never> {
  const sample = hostSampler(settings.cwd);
  // An alert with no name in it is still an alert.
  const watcher = new Watcher(settings, (reading) => findTopProcess(reading).catch(() => undefined));
  await sleep(Math.min(FIRST_INTERVAL_MS, settings.intervalMs));
  for (;;) {
    process.stdout.write(`${JSON.stringify(await watcher.add(sample()))}\n`);
    await sleep(settings.intervalMs);
  }
}

process.title = 'aic-monitor';
// The pipe breaks once aic is gone, however it went.
process.stdout.on('error', die);
watch(JSON.parse(process.env.AIC_MONITOR_SETTINGS ?? '') as MonitorSettings).catch(die);
