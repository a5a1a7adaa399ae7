import type { Fix, RuleMatch, Tier } from '@aic/plugin-sdk';

export interface RatedFix extends Fix {
  tier: Tier;
}

export interface Explanation extends RuleMatch {
  source: 'rule' | 'model' | 'cache' | 'digest';
  ruleId: string | null;
  fixes: RatedFix[];
  /** A model's whole answer, in markdown. */
  answer?: string;
}

export const MAX_EVIDENCE = 5;
