export interface FileStatus {
  kind: 'file' | 'folder' | 'socket' | 'other';
  /** Permission bits, such as 0o644. */
  mode: number;
  uid: number;
  owner: string;
  group: string;
  bytes: number;
  modifiedMs: number;
}

export type Access = 'read' | 'write' | 'run';

/** The part of a path that keeps the user out, and the right that they lack on it. */
export interface Refusal extends FileStatus {
  path: string;
  lacks: Access;
}

export interface GitRepository {
  /** The top of the work tree. */
  root: string;
  gitDir: string;
  /** Undefined when HEAD is detached. */
  branch: string | undefined;
  branches: string[];
  tags: string[];
  remotes: string[];
  /** Such as `origin/main`, as of the last fetch. */
  remoteBranches: string[];
}

export interface RunningProcess {
  pid: number;
  name: string;
  /** Its working folder; undefined for another user's process. */
  cwd?: string | undefined;
}

export interface PortListener {
  protocol: 'tcp' | 'udp';
  address: string;
  port: number;
  /** Undefined for another user's process. */
  process: RunningProcess | undefined;
}

export interface MountSpace {
  path: string;
  readOnly: boolean;
  noExec: boolean;
  totalBytes: number;
  freeBytes: number;
  /** Undefined where the file system has no fixed number. */
  freeInodes: number | undefined;
}

export interface DiskUse {
  /** The largest first. */
  files: { path: string; bytes: number }[];
  /** The folder with the most entries. */
  crowded: { path: string; files: number } | undefined;
}

export interface OomKills {
  /** From the kernel's log, oldest first. Undefined where only root may read it. */
  logged: (RunningProcess & { atMs: number; rssBytes: number; limitBytes: number | undefined })[] | undefined;
  /** How many processes the kernel has killed in aic's control group since it was made. */
  count: number;
  limitBytes: number | undefined;
}

/** A read-only view of the host. Nothing here starts a program, and what cannot be read is undefined or empty. */
export interface Machine {
  readonly cwd: string;
  readonly home: string;
  /** As Node names it: `linux` or `darwin`. */
  readonly platform: string;
  readonly uid: number;
  user(): string;
  variable(name: string): string | undefined;

  /** Where a program is on PATH. */
  which(name: string): string | undefined;
  /** The names in the folders of PATH. */
  programs(): string[];

  /** Follows links. */
  stat(path: string): FileStatus | undefined;
  linkTarget(path: string): string | undefined;
  list(folder: string): string[];
  /** The start of a regular file, 256 KiB unless told. */
  read(path: string, maxBytes?: number): string | undefined;
  /** The absolute path of `name` in the working folder, or in the nearest folder above that has it. */
  findUp(name: string): string | undefined;
  /** Undefined if the user has that access. To write a new file, they need it on the folder. */
  refusal(path: string, access: Access): Refusal | undefined;

  /** Of the nearest package.json. */
  packageScripts(): string[];
  makeTargets(makefile?: string): string[];
  git(): GitRepository | undefined;

  /** Undefined where the system does not tell. */
  listeners(): Promise<PortListener[] | undefined>;
  processes(): Promise<RunningProcess[] | undefined>;
  mountOf(path: string): Promise<MountSpace | undefined>;
  /** From a walk of bounded length that stays on the folder's file system. */
  diskUse(folder: string): Promise<DiskUse | undefined>;
  /** The user's shell's limits, as far as aic can tell them from its own. */
  openFileLimits(): Promise<{ soft: number | undefined; hard: number } | undefined>;
  oomKills(): Promise<OomKills | undefined>;
}
