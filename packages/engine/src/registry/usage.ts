/** What one request to a model took. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** The provider reported no counts, so these are aic's own. */
  estimated: boolean;
  costUsd: number | null;
}

/** What a request will use, at the least. */
export type PromptUsage = Pick<Usage, 'inputTokens' | 'costUsd'>;
