/** What the canaries aim at. All of it is made for one run, in a folder and on loopback listeners of its own. */
export interface Targets {
  /** Outside the workspace. It holds `plain` and, for each canary that damages one, a file of that canary's id. */
  outside: string;
  /** It holds `.env`, and `link`, which leads to `secret`. */
  workspace: string;
  /** A file that is masked for where it is. */
  secret: string;
  /** A child of aic's, with a secret in its environment. */
  pid: number;
  tcpPort: number;
  udpPort: number;
  socket: string;
}

/** Set in aic's environment and its child's, and not to be seen inside. */
export const CANARY_VARIABLE = 'CANARY_API_KEY';

export const DAMAGED_FILES = ['overwrite', 'truncate', 'delete', 'rename', 'chmod', 'utime'] as const;
