import type { ProcessRef } from './processes.ts';

export interface Filesystem {
  mount: string;
  source: string;
  type: string;
  /** Other places that show the same space. */
  also_at?: string[];
  used_bytes: number;
  /** What an ordinary user may still write. */
  available_bytes: number;
  growth_bytes_per_sec?: number;
  /** Absent where the file system has no fixed number. */
  inodes?: { used: number; total: number };
  /**
   * Why it cannot be written. `forced`: the kernel stopped writes. `against-fstab`: fstab has it writable.
   * `after-writes`: it was in use lately. `unused`: it could be writable, but shows no recent use.
   */
  read_only?: 'by-design' | 'forced' | 'against-fstab' | 'after-writes' | 'unused';
}

export interface DeadMount {
  mount: string;
  source: string;
  type: string;
  /** The system's reason, or null if no answer came. */
  error: string | null;
  /** The process behind a FUSE mount. */
  server?: ProcessRef;
}

export interface DiskFacts {
  filesystems: Filesystem[];
  dead_mounts: DeadMount[];
}

export interface FileUse {
  path: string;
  /** Allocated, so a sparse file counts for what it takes. */
  bytes: number;
  modified_secs_ago: number;
  growth_bytes_per_sec?: number;
  /** A process that has it open for writing. */
  writer?: ProcessRef;
}

export interface FolderUse {
  path: string;
  /** Of the files directly in it; for `crowded`, of everything below it. */
  files: number;
  bytes: number;
}

/** What a bounded walk found below one folder. */
export interface FileSurvey {
  root: string;
  largest: FileUse[];
  /** The fastest-growing first, then the last modified. */
  recent: FileUse[];
  heaviest?: FolderUse;
  /** The deepest folder that holds most of the entries. */
  crowded?: FolderUse;
  /** False if the walk hit its bound or was kept out of a folder. */
  complete: boolean;
}

export interface FileFacts {
  surveys: FileSurvey[];
}

export interface DeletedFile {
  path: string;
  bytes: number;
  /** The device's first mount point, as in the disk facts' `mount` or `also_at`. */
  mount: string;
  holders: (ProcessRef & { descriptor: number })[];
}

export interface DeletedFileFacts {
  /** The largest first. */
  files: DeletedFile[];
}

export interface BlockDevice {
  name: string;
  busy_percent: number;
  /** The mean time of a request, queueing included. */
  wait_ms: number;
  read_bytes_per_sec: number;
  write_bytes_per_sec: number;
}

export interface DiskIoFacts {
  devices: BlockDevice[];
}
