import type { ContributionHook } from '@aic/plugin-sdk';
import { claimUnbound } from '../rules/claims.ts';
import { crashLoop, oomKill, podFailed } from '../rules/crashes.ts';
import { jobFailed, jobStuck } from '../rules/jobs.ts';
import { nodeCondition, nodeNotReady } from '../rules/nodes.ts';
import { notReady, stuckTerminating } from '../rules/readiness.ts';
import { rolloutStuck } from '../rules/rollouts.ts';
import { noEndpoints } from '../rules/services.ts';
import { cannotStart, imagePull, pending } from '../rules/starts.ts';

/** An effect goes to the first rule that explains it, so a workload's own faults come before its node's. */
export const findingRules: ContributionHook<'findingRules'> = () => [
  imagePull,
  cannotStart,
  crashLoop,
  claimUnbound,
  pending,
  oomKill,
  notReady,
  nodeNotReady,
  nodeCondition,
  rolloutStuck,
  jobFailed,
  jobStuck,
  noEndpoints,
  podFailed,
  stuckTerminating,
];
