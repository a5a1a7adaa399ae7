import { evidenceMarkdown } from '@aic/engine/diagnostics/report/evidence';
import { parseArguments } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';
import { keepEvidence, runProbes, showAnalysis } from '../evidence.ts';
import { probeIds, probeNamed } from '../probe-names.ts';

const SECTIONS = ['host', 'cpu', 'memory', 'disk', 'fd', 'process', 'network', 'ports'];
const INSTRUCTIONS =
  'Sum up the state of this host for its engineer in a few lines of markdown, anything unhealthy first. Quote the figures.';

export const localCommand: ChatCommand = {
  name: 'local',
  aliases: ['sys', 'snapshot'],
  usage: '[section] [--raw]',
  summary: 'Sum up this host',
  complete: async (_, session) => [...(await probeIds(session)), '--raw'],
  async run(typed, session, signal) {
    const args = parseArguments(localCommand, typed);
    const ids = args.text === '' ? SECTIONS : args.text.split(' ').map(probeNamed);
    const material = evidenceMarkdown(await runProbes(session, ids, signal));
    await keepEvidence(session, '/local', args.text, material);
    return showAnalysis(session, args, { instructions: INSTRUCTIONS, material, signal });
  },
};
