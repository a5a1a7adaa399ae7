import type { Change, Facts } from '@aic/plugin-sdk';

/** Two looks at one host. */
export interface Span {
  before: Facts;
  after: Facts;
  secs: number;
  /** The machine or the container started again in between, and so did everything in it. */
  restarted: boolean;
}

/** Pure. It finds nothing unless both looks have the facts that it needs: what was not seen has not gone. */
export type Comparer = (span: Span) => Change[];

export interface Matched<Item> {
  added: Item[];
  removed: Item[];
  kept: [before: Item, after: Item][];
}

export function match<Item>(
  before: readonly Item[] | undefined,
  after: readonly Item[] | undefined,
  keyOf: (item: Item) => string,
): Matched<Item> {
  const matched: Matched<Item> = { added: [], removed: [], kept: [] };
  if (!before || !after) return matched;
  const byKey = (items: readonly Item[]): Map<string, Item> => new Map(items.map((item) => [keyOf(item), item]));
  const [earlier, later] = [byKey(before), byKey(after)];
  for (const [key, item] of later) {
    const then = earlier.get(key);
    if (then === undefined) matched.added.push(item);
    else matched.kept.push([then, item]);
  }
  for (const [key, item] of earlier) if (!later.has(key)) matched.removed.push(item);
  return matched;
}
