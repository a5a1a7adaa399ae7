import type { CommandRecord } from '@aic/plugin-sdk';

/** A terminal's commands, aic's own included. */
export interface RecordSource {
  /** Oldest first. Output may be left out, as it costs more to fetch. */
  list(): Promise<CommandRecord[]>;
  /** The last of the list, with its output. */
  newest(): Promise<CommandRecord | undefined>;
  withOutput(listed: CommandRecord): Promise<CommandRecord>;
}

export function sourceOf(records: CommandRecord[]): RecordSource {
  return {
    list: () => Promise.resolve(records),
    newest: () => Promise.resolve(records.at(-1)),
    withOutput: (listed) => Promise.resolve(listed),
  };
}
