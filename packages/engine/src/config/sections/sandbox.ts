import { Type, type Static } from '@sinclair/typebox';
import { oneOf, plainPaths, table, texts } from './parts.ts';

export const PROFILE_NAMES = ['systemd', 'docker', 'kubectl', 'network', 'workspace-write'] as const;

export const sandbox = table({
  enable: Type.Array(oneOf(...PROFILE_NAMES)),
  add_dirs_ro: texts,
  add_dirs: texts,
  env_pass: texts,
  deny: plainPaths,
});

export type SandboxSettings = Static<typeof sandbox>;
