import type { Static } from '@sinclair/typebox';
import { diagnose } from './sections/diagnose.ts';
import { aicd, mcp, observability } from './sections/integrations.ts';
import { limits } from './sections/limits.ts';
import { llm } from './sections/llm.ts';
import { table } from './sections/parts.ts';
import { policy } from './sections/policy.ts';
import { redact } from './sections/redact.ts';
import { sandbox } from './sections/sandbox.ts';
import { server } from './sections/server.ts';
import { update } from './sections/update.ts';

export const configSchema = table({
  server,
  llm,
  limits,
  policy,
  sandbox,
  redact,
  diagnose,
  observability,
  mcp,
  aicd,
  update,
});

/** `config.toml` as the user wrote it. A default stands beside the code that uses it. */
export type Config = Static<typeof configSchema>;
