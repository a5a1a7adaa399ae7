import { setTimeout as sleep } from 'node:timers/promises';

const GATHER_MS = 5;

/** Hands on what arrives close together as one batch, and one batch at a time, so that a storm shares its flushes to disk. */
export class Batcher<Item> {
  #open: { items: Item[]; done: Promise<void> } | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly handle: (items: Item[]) => Promise<void>) {}

  /** Settles as the item's batch does. */
  add(item: Item): Promise<void> {
    this.#open ??= this.#begin();
    this.#open.items.push(item);
    return this.#open.done;
  }

  #begin(): { items: Item[]; done: Promise<void> } {
    const items: Item[] = [];
    const done = Promise.all([this.#last, sleep(GATHER_MS)]).then(() => {
      this.#open = undefined;
      return this.handle(items);
    });
    this.#last = done.catch(() => undefined);
    return { items, done };
  }
}
