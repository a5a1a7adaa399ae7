import type { Context } from '../../config/context.ts';
import type { Plan } from '../plan.ts';

/** What one profile adds to the default, which reads the host. */
export interface Profile extends Partial<Pick<Plan, 'writable' | 'sockets' | 'tcp' | 'udp'>> {
  /** Secrets that the profile's program cannot work without. The user's own `deny` still wins. */
  unmasked?: string[];
  /** Variables of the user's that are passed on. */
  envPass?: string[];
  env?: Record<string, string>;
}

export type ProfileMaker = (context: Context, workspace: string) => Profile | Promise<Profile>;

export const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'].flatMap((name) => [
  name,
  name.toLowerCase(),
]);

export function userRuntimeFolder({ env }: Context): string {
  return env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.() ?? 0}`;
}
