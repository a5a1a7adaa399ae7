import { findingsMarkdown } from '@aic/engine/diagnostics/report/evidence';
import { parseArguments } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';
import { keepEvidence, showAnalysis } from '../evidence.ts';
import { gatherIncident } from '../gather-incident.ts';

const INSTRUCTIONS =
  'Write a short first assessment of this incident in markdown: what is affected, the likeliest causes with the evidence for each, and the next read-only checks.';

export const incidentCommand: ChatCommand = {
  name: 'incident',
  usage: '[--raw] [name]',
  summary: 'Assess the host, the repository and recent calls',
  complete: (words) => (words.length === 0 ? ['--raw'] : []),
  async run(typed, session, signal) {
    const args = parseArguments(incidentCommand, typed);
    const { host, findings, evidence } = await gatherIncident(session, signal);
    const material = `# Incident on ${host}${args.text && `: ${args.text}`}\n\n${findingsMarkdown(findings)}\n${evidence}`;
    await keepEvidence(session, '/incident', args.text, material);
    return showAnalysis(session, args, { instructions: INSTRUCTIONS, material, signal });
  },
};
