import type { Context } from '../../config/context.ts';
import { readUsage, type UsageEntry } from './ledger.ts';

export interface UsageTotals {
  requests: number;
  input_tokens: number;
  output_tokens: number;
  /** Some of the counts are aic's own, because the provider reported none. */
  estimated: boolean;
  /** The cost of the requests that have a price; null if none has. */
  cost_usd: number | null;
  unpriced_requests: number;
}

export interface UsageRow extends UsageTotals {
  /** The local date. */
  day: string;
  provider: string;
  feature: string;
}

/** All providers and features together, since local midnight. */
export function usageToday(context: Context): UsageTotals {
  return totalsOf(readUsage(context, new Date(new Date().setHours(0, 0, 0, 0))));
}

export function totalsOf(entries: readonly UsageEntry[]): UsageTotals {
  const costs = entries.map(({ cost_usd }) => cost_usd).filter((cost) => typeof cost === 'number');
  return {
    requests: entries.length,
    input_tokens: sum(entries.map(({ input_tokens }) => input_tokens)),
    output_tokens: sum(entries.map(({ output_tokens }) => output_tokens)),
    estimated: entries.some(({ estimated }) => estimated),
    // Rounded, so that the noise of adding floats does not show.
    cost_usd: costs.length > 0 ? Number(sum(costs).toFixed(9)) : null,
    unpriced_requests: entries.length - costs.length,
  };
}

/** One row for each day, provider and feature, in that order. */
export function usageRows(entries: readonly UsageEntry[]): UsageRow[] {
  const groups = new Map<string, { day: string; provider: string; feature: string; members: UsageEntry[] }>();
  for (const entry of entries) {
    const { provider, feature } = entry;
    const day = localDay(new Date(entry.ts));
    const key = [day, provider, feature].join('\0');
    const group = groups.get(key) ?? { day, provider, feature, members: [] };
    group.members.push(entry);
    groups.set(key, group);
  }
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, { members, ...group }]) => ({ ...group, ...totalsOf(members) }));
}

/** Cents, or two significant digits where a request costs less than that. */
export function formatUsd(amount: number): string {
  return `$${amount === 0 || amount >= 0.1 ? amount.toFixed(2) : amount.toFixed(Math.min(9, 1 - Math.floor(Math.log10(amount))))}`;
}

function localDay(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
