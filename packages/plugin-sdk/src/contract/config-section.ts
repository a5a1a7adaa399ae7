/** A plugin's own table in `config.toml`. */
export interface ConfigSection {
  /** The table's dotted key. */
  id: string;
  /** A JSON Schema for it. `aic doctor` reports a table that does not match, and the keys that it does not list. */
  schema: Record<string, unknown>;
}
