import type { ContributionHook, FunctionTool } from '@aic/plugin-sdk';
import type { Period } from '../compare/choose.ts';
import { compareSnapshots } from '../compare/compare-snapshots.ts';
import { listSnapshots, renderList } from '../list.ts';

const listTool: FunctionTool<{ limit?: number }> = {
  name: 'list_snapshots',
  description: 'Times of the recorded snapshots of this host.',
  parameters: { type: 'object', properties: { limit: { type: 'integer', minimum: 1 } }, additionalProperties: false },
  effect: 'read',
  run: ({ limit }, { host }) => renderList(listSnapshots(host, limit), "The user's /record now"),
};

const compareTool: FunctionTool<Period> = {
  name: 'compare_snapshots',
  description: 'What changed on this host between two times: RFC 3339, HH:MM, or ago (30m). `to` is now unless given.',
  parameters: {
    type: 'object',
    properties: { from: { type: 'string' }, to: { type: 'string' } },
    additionalProperties: false,
  },
  effect: 'read',
  run: async ({ from, to }, { host, signal }) =>
    (await compareSnapshots(host, { from: from || undefined, to: to || 'now' }, signal)).report,
};

export const tools: ContributionHook<'tools'> = () => [listTool, compareTool];
