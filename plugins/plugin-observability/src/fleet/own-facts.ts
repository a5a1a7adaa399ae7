/** Under the id `scrape`, which no probe on a host could give. */
export interface ScrapeFacts {
  up: boolean;
  /** The Prometheus backend's name. */
  backend: string;
}

/** Under the id `oom`. Metrics count the kills, and do not name the victims as the kernel log does. */
export interface OomFacts {
  kills: number;
}
