import { amount, count, seconds, table } from './parts.ts';

export const limits = table({
  steps_per_turn: count,
  seconds_per_turn: seconds,
  changes_per_turn: count,
  tokens_per_chat: count,
  cost_per_chat_usd: amount,
  tokens_per_day: count,
  cost_per_day_usd: amount,
});
