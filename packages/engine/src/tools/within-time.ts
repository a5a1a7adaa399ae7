export const TIMED_OUT = Symbol('timed out');

/** Waits for other people's code no longer than `seconds`, or than `outer` allows, even if it ignores its signal. */
export async function withinTime<T>(
  seconds: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => T | Promise<T>,
): Promise<T | typeof TIMED_OUT> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const stopped = new Promise<typeof TIMED_OUT>((resolve) =>
    controller.signal.addEventListener('abort', () => resolve(TIMED_OUT)),
  );
  const stop = (): void => controller.abort();
  const timer = setTimeout(stop, seconds * 1000);
  outer?.addEventListener('abort', stop);
  try {
    return await Promise.race([stopped, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', stop);
  }
}
