const GRACE_MS = 1500;

/** A tool's server that never answered, or a plugin's timer, must not keep the user from their prompt. */
export function leaveSoon(): void {
  setTimeout(() => {
    if (process.stdout.writableLength + process.stderr.writableLength > 0) leaveSoon();
    else process.exit();
  }, GRACE_MS).unref();
}
