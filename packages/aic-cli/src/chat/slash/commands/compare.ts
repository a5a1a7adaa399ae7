import type { Observation } from '@aic/plugin-sdk';
import type { ChatCommand } from '../chat-command.ts';
import { keepEvidence } from '../evidence.ts';

const BASELINE = 'aic.compare.baseline';

export const compareCommand: ChatCommand = {
  name: 'compare',
  usage: '',
  summary: 'Show what changed since the last /compare',
  async run(_, session, signal) {
    const { host, chat } = session;
    const baseline = chat.state.get(BASELINE) as Observation | undefined;
    const observation = await host.observe({ signal });
    chat.state.set(BASELINE, observation);
    await host.emit('host.observed', { observation, chat });
    if (!baseline) return ['The baseline is taken. /compare again shows what has changed since.'];
    const { report } = await host.compare(baseline, observation);
    await keepEvidence(session, '/compare', `since ${baseline.at}`, report);
    return [report.trimEnd()];
  },
};
