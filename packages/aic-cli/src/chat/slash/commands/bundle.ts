import { writeBundle } from '@aic/engine/diagnostics/report/bundle';
import { parseArguments } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';
import { gatherIncident } from '../gather-incident.ts';

export const bundleCommand: ChatCommand = {
  name: 'bundle',
  usage: '[name]',
  summary: 'Save the evidence, redacted, in ~/.aic/bundles',
  async run(typed, session, signal) {
    const { text } = parseArguments(bundleCommand, typed);
    const file = await writeBundle(session.services, await gatherIncident(session, signal), text || 'incident');
    return [`Bundle: ${file}`];
  },
};
