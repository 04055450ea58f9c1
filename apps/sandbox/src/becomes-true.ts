import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it is true, and says whether that happened in time. An error counts as false. */
export async function becomesTrue(check: () => boolean | Promise<boolean>, timeoutMs: number): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 5; Date.now() < deadline; pauseMs = Math.min(2 * pauseMs, 100)) {
    try {
      if (await check()) return true;
    } catch {
      // Not yet.
    }
    await sleep(pauseMs);
  }
  return false;
}
