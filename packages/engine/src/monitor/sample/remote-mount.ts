import { statfs } from 'node:fs/promises';
import type { MountBlocks } from '@aic/plugin-sdk';
import { errorCode } from '../../config/system-error.ts';
import { BROKEN } from '../../diagnostics/probes/storage/remote-mounts.ts';

/** A network or FUSE mount. It is never waited for, and is asked one question at a time, so it holds one thread at most. */
export class RemoteMount {
  /** Its last answer, if it can be written. */
  space: MountBlocks | undefined;
  #isWaiting = false;
  #isBroken = false;

  constructor(
    readonly point: string,
    private readonly isWritable: boolean,
  ) {}

  get answers(): boolean {
    return !this.#isWaiting && !this.#isBroken;
  }

  ask(): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    void statfs(this.point)
      .then(
        (space) => {
          this.#isBroken = false;
          if (this.isWritable) this.space = space;
        },
        (error: unknown) => (this.#isBroken = BROKEN.includes(errorCode(error) ?? '')),
      )
      .finally(() => (this.#isWaiting = false));
  }
}
