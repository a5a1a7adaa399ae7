import type { Services } from '@aic/engine/registry/services';
import type { FunctionTool } from '@aic/plugin-sdk';

/** Unlisted, since a chat keeps to its own terminal. An outside agent has none, or sits in another than the one that failed. */
export function lastFailureTool(services: Services): FunctionTool {
  return {
    name: 'last_failure',
    description:
      "The newest failed command in any of the user's terminals that aic captures: its exit code, time, folder and " +
      'output, and the cause and the fixes that aic finds. It runs nothing again.',
    parameters: { type: 'object', properties: {}, additionalProperties: false },
    effect: 'read',
    unlisted: true,
    run: async () => (await import('./newest-failure.ts')).describeNewestFailure(services),
  };
}
