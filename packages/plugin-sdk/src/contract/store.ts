/** Private files: folders are 0700 and files 0600. Every string inside a JSON value is redacted before it is written. */
export interface Store {
  readonly folders: {
    /** `~/.aic`: what users open themselves. */
    readonly data: string;
    readonly state: string;
    readonly cache: string;
  };
  /** Replaces the file by rename, and returns once it is on disk. */
  writeText(file: string, text: string, options?: WriteOptions): Promise<void>;
  writeJson(file: string, value: unknown, options?: WriteOptions): Promise<void>;
  /** Appends under the file's own lock, after ending a torn last line, and returns once the lines are on disk. */
  appendJsonLines(file: string, values: readonly unknown[], options?: AppendOptions): Promise<void>;
  /** None for a missing file. A torn line is skipped, with a warning. */
  readJsonLines(file: string): unknown[];
  /** Runs `work` under a kernel lock on `file`, which is made if need be. It must not be a file that `work` appends to. */
  withLock<T>(file: string, work: () => T | Promise<T>): Promise<T>;

  /** Redacts and encrypts text under a data key such as `incident:ID`, which is made on first use. Write the result `verbatim`. */
  seal(keyId: string, text: string): Promise<string>;
  /** Throws an `AicError` that says which key is lost. */
  unseal(sealed: string): string;
  /** What was sealed under the key can never be read again. */
  destroyKey(keyId: string): Promise<void>;
}

export interface WriteOptions {
  /** Skips redaction, for content that is already redacted or sealed, or that was read from this very file. */
  verbatim?: boolean;
}

export interface AppendOptions extends WriteOptions {
  /** `false` spares the wait for the disk, for lines that may be lost with the machine. */
  durable?: boolean;
}
