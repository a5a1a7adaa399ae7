import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

interface RunningTest {
  skip(): never;
}

/** Skips a test on a developer's machine that lacks `what`, and fails it in CI. Call as `needs(this, …)`. */
export function needs(test: RunningTest, what: string, present: boolean): void {
  if (present) return;
  if (process.env.CI) throw new Error(`CI must have ${what}`);
  console.warn(`    skipped: needs ${what}`);
  test.skip();
}

export function needsPrograms(test: RunningTest, ...programs: string[]): void {
  for (const program of programs) needs(test, program, isInstalled(program));
}

export function isInstalled(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}
