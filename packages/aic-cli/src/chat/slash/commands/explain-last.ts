import { shrink } from '@aic/engine/agent/window/shrink';
import { findRecord, parseArguments } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';
import { showAnalysis, wantsAnalysis } from '../evidence.ts';

const MAX_TOKENS = 6000;
const INSTRUCTIONS =
  "Explain this tool call's result to an on-call engineer, briefly: the likeliest causes of anything wrong in it, the lines that show each, and the next read-only checks.";

export const explainLastCommand: ChatCommand = {
  name: 'explain-last',
  usage: '[--raw] [seq|corr]',
  summary: 'Have the model explain a tool call',
  complete: () => ['--raw'],
  run(typed, session, signal) {
    const args = parseArguments(explainLastCommand, typed);
    const { tool, summary, status, output } = findRecord(session, args.text);
    // An error is often at the end, which cutting to length would lose.
    const room = Math.min(MAX_TOKENS, (session.model?.contextTokens ?? 0) / 2);
    const material = `${tool} ${summary} (${status})\n${wantsAnalysis(session, args) ? shrink(output, room) : output}`;
    return showAnalysis(session, args, { instructions: INSTRUCTIONS, material, signal });
  },
};
