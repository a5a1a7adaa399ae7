import type { ContributionHook } from '@aic/plugin-sdk';
import { isRecording, setRecording } from '../chat/recording.ts';
import { onLevelChanged } from '../level-changed.ts';
import { toSnapshot } from '../store/record.ts';
import { saveSnapshot } from '../store/write.ts';

export const subscribers: ContributionHook<'subscribers'> = () => [
  {
    id: 'snapshot.badge',
    event: 'chat.opened',
    async handle({ chat }, host) {
      // A mistake in the table is no reason to keep the chat from opening.
      if (await isRecording(host, chat).catch((error: unknown) => host.log.warn((error as Error).message)))
        setRecording(chat, true);
      return undefined;
    },
  },
  {
    id: 'snapshot.on-compare',
    event: 'host.observed',
    async handle({ observation, chat }, host) {
      if (!(await isRecording(host, chat))) return undefined;
      // The comparison is still worth showing.
      await saveSnapshot(host, toSnapshot(observation, host.cwd, { kind: 'compare' })).catch((error: unknown) =>
        host.log.warn((error as Error).message),
      );
      return undefined;
    },
  },
  {
    id: 'snapshot.on-alert',
    event: 'monitor.changed',
    async handle({ chat, ...change }, host) {
      await onLevelChanged(host, change, chat);
      return undefined;
    },
  },
];
