/** A plugin's own table in `config.toml`. */
export interface ConfigSection {
  /** The table's dotted key. */
  id: string;
  /**
   * A JSON Schema for it. `aic doctor` reports a table that does not match, and the keys that it does not list;
   * `aic config set` refuses both. Text marked `writeOnly` is a secret, which `aic config` masks.
   */
  schema: Record<string, unknown>;
}
