/** An aic command for the user's service manager, systemd or launchd, to run again and again. */
export interface TimerDefinition {
  /** The name of its unit files. */
  name: string;
  description: string;
  /** What follows `aic`. */
  args: readonly string[];
  /** Beside the user's PATH and folders. It is written in plain text, so it must hold no secret. */
  env?: Record<string, string>;
  intervalSecs: number;
}

export interface TimerStatus {
  installed: boolean;
  /** The file that holds its schedule, or would. */
  file: string;
  writtenAt?: Date;
  /** Absent also where the user has given it a calendar. */
  intervalSecs?: number;
}

/** With `load`, the service manager is told too; otherwise only files change. */
export interface Timers {
  /** Replaces one of the same name, and returns its file. */
  install(timer: TimerDefinition, options: { load: boolean }): Promise<string>;
  /** Returns the file that was removed, if there was one. */
  uninstall(name: string, options: { load: boolean }): Promise<string | undefined>;
  status(name: string): Promise<TimerStatus>;
}
