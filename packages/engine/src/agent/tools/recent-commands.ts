import type { FunctionTool } from '@aic/plugin-sdk';
import { recordedFailure } from '../../explain/failure.ts';
import type { Services } from '../../registry/services.ts';
import { describeCommand } from '../describe-command.ts';
import { parameters } from './parameters.ts';

const DEFAULT_COUNT = 5;
const MAX_COUNT = 20;
/** Shared by the commands, so that asking for one gives more of it. */
const OUTPUT_CHARACTERS = 10_000;

export function recentCommandsTool(services: Services): FunctionTool<{ count?: number }> {
  return {
    name: 'recent_commands',
    description: "The user's last shell commands, with their output.",
    parameters: parameters({ count: 'integer' }),
    effect: 'read',
    async run({ count = DEFAULT_COUNT }) {
      const records = await services.recentCommands({ withOutput: Math.min(Math.max(count, 1), MAX_COUNT) });
      const described = records.map((record) =>
        describeCommand(services, recordedFailure(record), OUTPUT_CHARACTERS / records.length),
      );
      return described.join('\n\n') || 'No command of this terminal was captured.';
    },
  };
}
