import { AicError, type SlashCommand } from '@aic/plugin-sdk';
import { captureSnapshot } from '../capture.ts';
import { localTime } from '../local-time.ts';
import { isRecording, setRecording } from './recording.ts';

export const recordCommand: SlashCommand = {
  name: 'record',
  usage: '[on|off|now [MEMO]]',
  summary: 'Record snapshots in this chat, or take one now',
  complete: (words) => (words.length === 0 ? ['on', 'off', 'now'] : []),
  async run(args, { host, chat, signal }) {
    const [word = '', ...rest] = args.trim().split(/\s+/);
    const action = word.toLowerCase();
    if (action === 'now') {
      const { captured_at } = await captureSnapshot(host, { kind: 'manual', memo: rest.join(' ') }, signal);
      return `Saved the snapshot of ${localTime(captured_at)}.`;
    }
    if (!['', 'on', 'off'].includes(action) || rest.length > 0) {
      throw new AicError('usage.record', `/record does not take "${args.trim()}".`, {
        hint: 'Write /record on, /record off or /record now.',
        exitCode: 2,
      });
    }
    const isOn = action === '' ? !(await isRecording(host, chat)) : action === 'on';
    setRecording(chat, isOn);
    return isOn ? 'Recording is on: each /compare and each alert saves a snapshot.' : 'Recording is off.';
  },
};
