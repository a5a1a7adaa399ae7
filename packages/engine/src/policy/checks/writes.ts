import { basename, join, resolve } from 'node:path';
import { absolutePath, isWithin, realPath } from '../real-path.ts';
import type { Objection } from '../rule.ts';
import type { Scope } from '../scope.ts';
import { isWritableWorkspace } from '../workspace.ts';

const RC_FILE =
  /^\.(?:bash(?:rc|_profile|_login|_logout|_aliases)|profile|z(?:shrc|shenv|profile|login|logout)|[ck]shrc|aic\.toml)$|^authorized_keys2?$/;
const SYSTEM_FOLDER =
  /^(?:\/private)?\/(?:etc|boot|bin|sbin|lib\w*|usr(?!\/(?:local|src)\/)|proc|sys|dev(?!\/shm\/)|System|var\/spool\/cron)(?:\/|$)/;
const SINK = /^\/dev\/(?:null|stdout|stderr|tty|fd\/[12])$/;

/** aic's own files, a shell's start-up files and the system's are never changed. */
export function protectedWrite(target: string, scope: Scope): Objection | undefined {
  if (SINK.test(target)) return undefined;
  const { home, configDir, state, data, cache, runtimeCandidates } = scope.context.paths;
  const own = [configDir, state, data, cache, ...runtimeCandidates, join(home, '.config/fish')];
  const path = absolutePath(target, scope.cwd);
  const forms = [resolve(path), realPath(path)];
  if (forms.some((form) => RC_FILE.test(basename(form)) || own.some((folder) => isWithin(form, folder)))) {
    return {
      tier: 'dangerous',
      reason: `This changes ${target}, one of aic's own files or a shell's start-up or login files.`,
    };
  }
  const isSystem = (form: string): boolean => form === '/' || SYSTEM_FOLDER.test(form);
  return forms.some(isSystem)
    ? { tier: 'dangerous', reason: `This changes ${target}, a part of the system.` }
    : undefined;
}

/** Whether the `workspace-write` grant is enough to change `target`. */
export function isWritableConfined(target: string, scope: Scope): boolean {
  if (SINK.test(target)) return true;
  const { workspace, secrets, context } = scope;
  const path = absolutePath(target, scope.cwd);
  const real = realPath(path);
  return (
    isWritableWorkspace(workspace, context.paths.home) &&
    isWithin(real, workspace) &&
    !isWithin(real, join(workspace, '.git')) &&
    !secrets.has(path)
  );
}
