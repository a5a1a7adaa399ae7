import type { Config } from '@oclif/core';

export function route(argv: string[], config: Config): string[] {
  void config;
  return argv;
}
