import { basename } from 'node:path';
import type { Grant, Stage } from '../policy/verdict.ts';
import type { Services } from '../registry/services.ts';

const GRANTS: Partial<Record<string, Grant>> = {
  systemctl: 'systemd',
  timedatectl: 'systemd',
  docker: 'docker',
};

export function fixedStage(_services: Services, argv: readonly string[], cwd: string): Stage {
  const grant = GRANTS[basename(argv[0] ?? '')];
  const words = [...argv];
  return {
    argv: words,
    command: words,
    env: { LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0' },
    cwd,
    stdout: 'keep',
    stderr: 'keep',
    reads: [],
    grants: grant ? [grant] : [],
    unconfined: false,
  };
}
