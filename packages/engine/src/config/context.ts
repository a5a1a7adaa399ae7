import type { Environment, Paths } from './paths.ts';
import type { Config } from './schema.ts';

/** The circumstances of one run. The engine reads these, and never `process.env` or `process.cwd()`. */
export interface Context {
  readonly env: Environment;
  readonly cwd: string;
  readonly paths: Paths;
  readonly config: Config;
  /** Tells the user of something that did not stop the work. */
  readonly warn: (message: string) => void;
  readonly debug: (message: string) => void;
}
