import type { DataOwner } from '@aic/plugin-sdk';

export function dataOwners(): DataOwner[] {
  return [
    { id: 'incidents', find: async (scope, host) => (await import('../store/purgeable.ts')).purgeable(scope, host) },
  ];
}
