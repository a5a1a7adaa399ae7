import type { ConfigSection, Host } from '@aic/plugin-sdk';

export const RECORD_VARIABLE = 'AIC_SNAPSHOT_RECORD';
const DEFAULT_KEEP = 200;

export const SECTION: ConfigSection = {
  id: 'snapshot',
  schema: {
    type: 'object',
    properties: {
      record: { type: 'boolean' },
      auto_rca: { type: 'boolean' },
      // The file is read whole, so it has to fit in memory.
      keep: { type: 'integer', minimum: 1, maximum: 2000 },
      max_age: { type: 'string', pattern: '^[1-9][0-9]{0,8}[smhd]$' },
    },
  },
};

interface Table {
  record?: boolean;
  auto_rca?: boolean;
  keep?: number;
  max_age?: string;
}

export interface Settings {
  record: boolean;
  autoRca: boolean;
  keep: number;
  maxAgeMs: number;
}

export async function readSettings(host: Host): Promise<Settings> {
  const table: Table = await host.settings(SECTION);
  return {
    record: host.isOn(RECORD_VARIABLE) || table.record === true,
    autoRca: host.isOn('AIC_AUTO_RCA') || table.auto_rca === true,
    keep: table.keep ?? DEFAULT_KEEP,
    maxAgeMs: table.max_age === undefined ? Infinity : host.parseDuration(table.max_age),
  };
}
