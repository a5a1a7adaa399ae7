/** Private files: folders are 0700 and files 0600. Every string inside a JSON value is redacted before it is written. */
export interface Store {
  readonly folders: {
    /** `~/.aic`: what users open themselves. */
    readonly data: string;
    readonly state: string;
    readonly cache: string;
  };
  /** Replaces the file by rename, and returns once it is on disk. */
  writeText(file: string, text: string): Promise<void>;
  writeJson(file: string, value: unknown): Promise<void>;
  /** Appends under the file's own lock, after ending a torn last line, and returns once the lines are on disk. */
  appendJsonLines(file: string, values: readonly unknown[]): Promise<void>;
  /** None for a missing file. A torn line is skipped, with a warning. */
  readJsonLines(file: string): unknown[];
  /** Runs `work` under a kernel lock on `file`, which is made if need be. It must not be a file that `work` appends to. */
  withLock<T>(file: string, work: () => T | Promise<T>): Promise<T>;
}
