import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../../config/context.ts';
import { costOf, settingOf, type Provider } from '../provider/provider.ts';
import { formatUsd, usageToday } from './totals.ts';

/** Refuses a request whose prompt would pass one of today's limits. Its answer is not known yet, and may pass one. */
export function checkDailyLimits(context: Context, provider: Provider, promptTokens: number): void {
  const { tokens_per_day: tokenLimit, cost_per_day_usd: costLimit } = context.config.limits ?? {};
  if (tokenLimit === undefined && costLimit === undefined) return;
  const today = usageToday(context);

  const tokens = today.input_tokens + today.output_tokens;
  if (tokenLimit !== undefined && tokens + promptTokens > tokenLimit) {
    throw limitReached(provider, 'tokens_per_day', `${tokenLimit} tokens`, `${tokens}`, `${promptTokens}`);
  }

  if (costLimit === undefined) return;
  const spent = today.cost_usd ?? 0;
  const cost = costOf(provider, promptTokens, 0);
  if (cost === null) {
    const prices = `${settingOf(provider.name, 'input_price_per_million')} and output_price_per_million`;
    context.warn(`limits.cost_per_day_usd does not cover provider "${provider.name}" until ${prices} are set.`);
  } else if (cost > 0 && spent + cost > costLimit) {
    throw limitReached(provider, 'cost_per_day_usd', formatUsd(costLimit), formatUsd(spent), formatUsd(cost));
  }
}

function limitReached({ name }: Provider, key: string, limit: string, used: string, needed: string): AicError {
  return new AicError(
    'llm.daily-limit',
    `Provider "${name}" was not asked: the daily limit is ${limit} (limits.${key}), ${used} went today, and this request needs about ${needed}.`,
    { hint: `The count starts again at midnight. See aic usage, or raise limits.${key}.` },
  );
}
