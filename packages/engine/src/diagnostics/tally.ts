/** The `limit` items with the highest score, the highest first. */
export function top<Item>(items: Iterable<Item>, score: (item: Item) => number, limit = Infinity): Item[] {
  return [...items].sort((a, b) => score(b) - score(a)).slice(0, limit);
}

export function sum<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

/** Items that share a key, the largest group first. */
export function groupsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<unknown, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return top(groups.values(), ({ length }) => length);
}
