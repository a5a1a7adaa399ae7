import { Type } from '@sinclair/typebox';
import { amount, count, seconds, table } from './parts.ts';

export const MAX_COMMAND_SECS = 30;

export const limits = table({
  steps_per_turn: count,
  seconds_per_turn: seconds,
  changes_per_turn: Type.Integer({ minimum: 0 }),
  tokens_per_chat: count,
  cost_per_chat_usd: amount,
  tokens_per_day: count,
  cost_per_day_usd: amount,
  seconds_per_command: Type.Number({ exclusiveMinimum: 0, maximum: MAX_COMMAND_SECS }),
  bytes_per_command: Type.Integer({ minimum: 1024, maximum: 1024 * 1024 }),
});
