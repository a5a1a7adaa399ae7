export interface AicErrorOptions {
  /** The next step for the user. */
  hint: string;
  /** 1 (failed) unless given; 2 is wrong usage or invalid config. */
  exitCode?: number;
  cause?: unknown;
}

/** An error that the user sees: its message and hint are printed, and its stack is not. */
export class AicError extends Error {
  override readonly name = 'AicError';
  /** Stable and dotted, such as `config.invalid`. */
  readonly code: string;
  readonly hint: string;
  readonly exitCode: number;

  constructor(code: string, message: string, { hint, exitCode = 1, cause }: AicErrorOptions) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
    this.exitCode = exitCode;
  }
}

/** Goes by name, because each plugin has its own copy of the class. */
export function isAicError(error: unknown): error is AicError {
  return error instanceof Error && error.name === 'AicError';
}
