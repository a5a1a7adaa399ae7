import type { ConfigSection } from '@aic/plugin-sdk';

export const NAMESPACE_PATTERN = '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$';

export const SECTION: ConfigSection = {
  id: 'kubernetes',
  schema: {
    type: 'object',
    properties: {
      context: { type: 'string', minLength: 1 },
      namespace: { type: 'string', pattern: `${NAMESPACE_PATTERN}|^\\*$` },
      diagnose: { type: 'string', enum: ['always', 'symptom', 'never'] },
      logs: { type: 'boolean' },
      connect_timeout_secs: { type: 'integer', minimum: 1, maximum: 60 },
    },
  },
};

/** As a namespace, it stands for all of them. */
export const ALL_NAMESPACES = '*';

export interface Settings {
  context?: string;
  namespace?: string;
  /** When `aic diagnose` looks at the cluster. */
  diagnose?: 'always' | 'symptom' | 'never';
  logs?: boolean;
  connect_timeout_secs?: number;
}

/** For a user who asked about the cluster. `aic diagnose` has a host to report on, and waits less. */
export const PATIENT_CONNECT_SECS = 10;
