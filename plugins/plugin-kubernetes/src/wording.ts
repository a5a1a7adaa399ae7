import { count } from '@aic/plugin-sdk/terminal/amounts';
import type { ClusterFacts, Ref } from './facts.ts';

const MAX_LENGTH = 400;

/** Cuts between words, so that half a secret does not get past the redactor. */
export function clip(text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  const start = text.slice(0, MAX_LENGTH);
  return `${start.slice(0, Math.max(0, start.lastIndexOf(' '), start.lastIndexOf(',')))}…`;
}

export function nameOf({ kind, namespace, name }: Ref): string {
  return `${kind} ${namespace}/${name}`;
}

export function someOf(names: readonly string[], limit = 5): string {
  return names.slice(0, limit).join(', ') + (names.length > limit ? ` and ${names.length - limit} more` : '');
}

/** `: DETAIL.`, to end a sentence with. */
export function because(detail: string): string {
  return detail === '' ? '.' : `: ${detail.replace(/\.$/, '')}.`;
}

export function describeScope({ context, namespace, counts }: Omit<ClusterFacts, 'faults'>): string {
  const seen = Object.entries(counts)
    .filter(([type, amount]) => amount > 0 || type === 'pods')
    .map(([type, amount]) => count(amount, type.slice(0, -1)));
  return `Context ${context}, ${namespace === null ? 'all namespaces' : `namespace ${namespace}`}: ${seen.join(', ')}.`;
}
