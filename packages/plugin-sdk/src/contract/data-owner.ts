import type { Host } from './host.ts';

/** What the user asked `aic purge` to remove. An `id` is as typed, so it may be a prefix. */
export type PurgeScope =
  | { kind: 'all' }
  | { kind: 'older-than'; before: Date }
  | { kind: 'incident'; id: string }
  | { kind: 'chat'; id: string };

export interface PurgeItem {
  /** One line for the user who is asked, such as `12 snapshots`. It also goes in the audit log, so it holds nothing confidential. */
  description: string;
  /** Removes the data, and destroys its data keys. */
  remove(): void | Promise<void>;
}

/**
 * How `aic purge` reaches what a plugin stores. aic itself then drops the aliases that only the removed data used, and
 * `aic keys rotate` covers whatever went through `store.seal`.
 */
export interface DataOwner {
  id: string;
  /** Only looks: the user is asked before anything is removed. A scope that is not this owner's gives an empty list. */
  find(scope: PurgeScope, host: Host): readonly PurgeItem[] | Promise<readonly PurgeItem[]>;
}
