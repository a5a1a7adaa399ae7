import type { Chat, Host, LevelChange } from '@aic/plugin-sdk';
import { endFault, proposeIncident } from './auto-rca.ts';
import { isRecording } from './chat/recording.ts';
import { readSettings } from './settings.ts';
import { toSnapshot } from './store/record.ts';
import { saveSnapshot } from './store/write.ts';

/** A snapshot when a resource gets worse, and an incident when it gets critical. Each has a switch of its own. */
export async function onLevelChanged(host: Host, change: LevelChange, chat: Chat | undefined): Promise<void> {
  const { autoRca } = await readSettings(host);
  if (change.to === 'normal' && autoRca) await endFault(host, change);
  const isWorse = change.to === 'crit' || change.from === 'normal';
  const shouldRecord = isWorse && (await isRecording(host, chat));
  const shouldPropose = change.to === 'crit' && autoRca;
  if (!shouldRecord && !shouldPropose) return;

  const observation = await host.observe({ signal: chat?.closed }).catch((error: unknown) => {
    if (!chat?.closed.aborted) throw error;
  });
  if (!observation) return;
  if (shouldRecord) {
    // The disk that alerted may be the one that holds the snapshots, and the incident is still worth a try.
    await saveSnapshot(host, toSnapshot(observation, host.cwd, { kind: 'alert', alert: change })).catch(
      (error: unknown) => host.log.warn((error as Error).message),
    );
  }
  if (!shouldPropose) return;
  const incident = await proposeIncident(host, change, observation);
  if (incident === undefined) host.log.warn('Auto-RCA is on, but no plugin keeps incidents.');
  else chat?.notify(`Evidence is in incident ${incident}. /rca use ${incident}`);
}
