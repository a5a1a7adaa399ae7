import type { Refusal } from '@aic/plugin-sdk';

/** For rules' examples: a folder of root's that the user may not write to, unless `changes` says otherwise. */
export function aRefusal(path: string, changes: Partial<Refusal> = {}): Refusal {
  const status = {
    kind: 'folder',
    mode: 0o755,
    uid: 0,
    owner: 'root',
    group: 'root',
    bytes: 0,
    modifiedMs: 0,
  } as const;
  return { path, lacks: 'write', ...status, ...changes };
}
