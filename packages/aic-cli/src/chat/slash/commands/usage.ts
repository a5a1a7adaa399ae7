import { formatUsd } from '@aic/engine/llm/usage/totals';
import { renderUsage, usageReport } from '../../../ui/usage-report.ts';
import type { ChatCommand } from '../chat-command.ts';

export const usageCommand: ChatCommand = {
  name: 'usage',
  usage: '[since]',
  summary: 'Show tokens and cost, of this chat and of today',
  run(typed, { services, pipeline }) {
    const { tokens, costUsd } = pipeline.budget.spent;
    const ofChat = `This chat: ${tokens} tokens${costUsd > 0 ? `, ${formatUsd(costUsd)}` : ''}.`;
    return [ofChat, ...renderUsage(usageReport(services, typed || '00:00'))];
  },
};
