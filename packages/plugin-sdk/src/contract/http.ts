/** The keys of a table in `config.toml` that has a `url`, such as `['mcp', 'servers', 'docs']`. */
export type EndpointName = readonly string[];

/** A request to a configured endpoint. Its address and its credentials are the config's. */
export interface HttpRequest {
  /** GET unless given. */
  method?: string;
  /** Added to the path of the configured URL. It starts with `/`, and its segments are percent-encoded. */
  path?: string;
  query?: URLSearchParams;
  /** A header that the config sets cannot be replaced. */
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, the body included. 30 unless given; `Infinity` suits a stream that stays open. */
  timeoutSecs?: number;
  /** Reading more of the body than this fails. 16 MiB unless given. */
  maxBytes?: number;
  signal?: AbortSignal;
}
