import { isAicError, type ContributionHook, type FunctionTool } from '@aic/plugin-sdk';
import { ALL_NAMESPACES } from '../settings.ts';

/** It takes no context: a model that a log has steered must not reach another cluster unasked. */
const findings: FunctionTool<{ namespace?: string; since?: string }> = {
  name: 'kubernetes_findings',
  description:
    "Finds what is wrong in the user's current Kubernetes context, by workload: crash loops with their previous logs, OOM kills, image pulls, pending pods, readiness, rollouts, jobs, claims, services and nodes. Call it before kubectl.",
  parameters: {
    type: 'object',
    properties: {
      namespace: { type: 'string', description: "A name, or * for all. Default: the user's own, or all." },
      since: {
        type: 'string',
        description: 'Ignore what ended before this: 30m, 2h or an RFC 3339 time. Default: 1h.',
      },
    },
    additionalProperties: false,
  },
  effect: 'read',
  external: true,
  // Longer than a look may take, so that the reason comes from there.
  timeoutSecs: 125,
  async run({ namespace, since }, { host, signal }) {
    const { inspect, renderInspection } = await import('../inspect.ts');
    // Some models fill in every parameter, with an empty string where they mean none.
    const scope = namespace === ALL_NAMESPACES ? { 'all-namespaces': true } : namespace ? { namespace } : {};
    try {
      return renderInspection(await inspect(host, { ...scope, ...(since && { since }) }, signal), {}).join('\n');
    } catch (error) {
      if (!isAicError(error)) throw error;
      return { text: `${error.message}\n${error.hint}`, isError: true };
    }
  },
};

export const tools: ContributionHook<'tools'> = () => [findings];
