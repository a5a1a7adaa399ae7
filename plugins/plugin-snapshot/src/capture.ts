import type { Host } from '@aic/plugin-sdk';
import { presentSummary } from './list.ts';
import { summaryOf, toSnapshot, type Occasion, type Summary } from './store/record.ts';
import { saveSnapshot } from './store/write.ts';

/** Looks at the host and keeps what it sees. Whether recording is on is for the caller to ask. */
export async function captureSnapshot(host: Host, occasion: Occasion, signal: AbortSignal): Promise<Summary> {
  const snapshot = toSnapshot(await host.observe({ signal }), host.cwd, occasion);
  await saveSnapshot(host, snapshot);
  return presentSummary(host, summaryOf(snapshot));
}
