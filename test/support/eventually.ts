import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it neither throws nor returns false, and gives its result. Fails with its last error. */
export async function eventually<T>(check: () => T | PromiseLike<T>, timeoutMs = 45_000): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 20; ; pauseMs = Math.min(pauseMs * 1.5, 200)) {
    const startedAt = Date.now();
    try {
      const result = await check();
      if (result === false) throw new Error(`Still false after ${timeoutMs} ms: ${String(check)}`);
      return result;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    // A slow check is made less often, which leaves the machine to the work that it waits for.
    await sleep(Math.max(pauseMs, Math.min(2 * (Date.now() - startedAt), 500)));
  }
}
