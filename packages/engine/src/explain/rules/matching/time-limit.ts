import { runInNewContext } from 'node:vm';

/** Gives up on work that does not end, whether it waits for ever or loops from its start. */
export async function withinTime<Result>(milliseconds: number, work: () => Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it gave no answer in ${milliseconds} ms`)), milliseconds);
  });
  try {
    // Only a script's timeout can stop code that never yields.
    return await Promise.race([
      runInNewContext('work()', { work }, { timeout: milliseconds }) as Promise<Result>,
      late,
    ]);
  } finally {
    clearTimeout(timer);
  }
}
