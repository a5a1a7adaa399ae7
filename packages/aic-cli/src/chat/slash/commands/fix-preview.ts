import { explainOffline } from '@aic/engine/explain/explain-offline';
import { succeeded } from '@aic/engine/explain/failure';
import { readAnswerParts } from '@aic/engine/explain/model/read-answer';
import type { Fix } from '@aic/plugin-sdk';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { lastFailure } from '../../../explain/last-failure.ts';
import type { ChatSession } from '../../chat-session.ts';
import type { ChatCommand } from '../chat-command.ts';

export const fixPreviewCommand: ChatCommand = {
  name: 'fix-preview',
  usage: '[command]',
  summary: 'Show what a fix would do, and run nothing',
  async run(typed, session) {
    const { host, pipeline } = session;
    const { cyan, dim } = styleFor(process.stderr);
    const fixes = typed === '' ? await suggestedFixes(session) : [{ command: typed, why: '' }];
    if (fixes.length === 0) return ['No fix has been suggested. /fix-preview COMMAND previews any command.'];
    const lines: string[] = [];
    for (const { command, why } of fixes) {
      const line = host.forTerminal(command);
      const { tier, details } = await pipeline.previewCommand(line);
      lines.push(
        `${cyan(line)} (${tier})`,
        ...[why, ...details].filter(Boolean).map((text) => `  ${host.forTerminal(text)}`),
      );
    }
    return [...lines, dim('Nothing was run.')];
  },
};

/** The commands in the model's last answer, else the fixes for this terminal's last failure. */
async function suggestedFixes({ services, conversation }: ChatSession): Promise<readonly Fix[]> {
  const answer = conversation.messages.findLast(({ role }) => role === 'assistant');
  const { fixes } = readAnswerParts(answer?.content ?? '');
  if (fixes.length > 0) return fixes;
  const last = await lastFailure(services, {});
  if (!last || succeeded(last.failure.record)) return [];
  return (last.explanation ?? (await explainOffline(services, last.failure))).fixes;
}
